/** Packs are written beside the vault, which needs no lock, and are moved in when they are whole. */
import { randomId } from "../base/digest.ts";
import type { Shadow } from "../tree/shadow.ts";
import type { Vault } from "./vault.ts";

export interface Pack {
  /** Without `.pack` or `.idx`. */
  path: string;
  bytes: number;
}

/** Looking for deltas between larger files takes minutes, and mostly finds none. */
const CONFIG = ["core.bigFileThreshold=2m", "pack.threads=1"];

/** Packs `trees` and all that they hold into `shadow`'s own objects. */
export async function writePack(shadow: Shadow, trees: string[], flags: string[]): Promise<Pack> {
  const prefix = `${shadow.options.objects}/pack/pack`;
  const args = ["pack-objects", "-q", "--revs", "--delta-base-offset", ...flags, prefix];
  const hash = await shadow.text(args, { input: objectLines(trees), config: CONFIG });
  const path = `${prefix}-${hash.trim()}`;
  return { path, bytes: Deno.statSync(`${path}.pack`).size };
}

/** The name is new, so that it is never that of a pack which pruning is about to remove. */
export function adoptPack(vault: Vault, { path }: Pack): void {
  const adopted = `${vault.objects}/pack/pack-${randomId()}${randomId()}`;
  // Git finds a pack by its index, which therefore comes last.
  for (const extension of ["pack", "idx"]) Deno.renameSync(`${path}.${extension}`, `${adopted}.${extension}`);
}

export function objectLines(ids: string[]): Uint8Array {
  return new TextEncoder().encode(ids.map((id) => `${id}\n`).join(""));
}
