/** Keeps the store bounded by age, number and size. */
import { dirname, join } from "pathe";
import { entriesOf, lstatOf, removeIfPresent } from "../base/files.ts";
import type { Shadow } from "../base/tree/shadow.ts";
import { LockBusyError, withLock } from "../lock.ts";
import type { Checkpoint } from "./catalogue.ts";
import type { Vault } from "./vault.ts";

const DAY_MS = 86_400_000;
const MOST_KEPT = 300;
/** The size limit never takes the last few, as the one that is needed is most likely among them. */
const FEWEST_KEPT = 5;

export interface Pruned {
  removed: number;
  kept: number;
  bytes: number;
}

/** Pruning repacks everything, so it waits until there is something to gain. */
export function isPruneDue({ catalogue, limits }: Vault): boolean {
  const { checkpoints, prunedAt, addedBytes } = catalogue.readOrEmpty();
  if (checkpoints.length < 2) return false;
  return Date.now() - prunedAt > DAY_MS || checkpoints.length > MOST_KEPT * 1.2 ||
    addedBytes > limits.maxStoreBytes / 4;
}

export async function prune(vault: Vault): Promise<Pruned> {
  const pruned = await vault.write(async (shadow) => {
    const all = vault.list();
    // A checkpoint stands for the tree until the next is taken, so its age counts from then.
    const isFresh = (_: Checkpoint, index: number) =>
      index === 0 || Date.now() - all[index - 1]!.at < vault.limits.maxAgeMs;
    let kept = await withObjects(shadow, all.filter(isFresh).slice(0, MOST_KEPT));
    shadow.loadIndex(vault.index);
    let bytes = await keepOnly(vault, shadow, kept);
    while (bytes > vault.limits.maxStoreBytes && kept.length > FEWEST_KEPT) {
      kept = kept.slice(0, Math.max(FEWEST_KEPT, Math.floor(kept.length * 2 / 3)));
      bytes = await keepOnly(vault, shadow, kept);
    }
    return { removed: all.length - kept.length, kept: kept.length, bytes };
  });
  await removeUnusedVaults(vault);
  return pruned;
}

/** A checkpoint whose objects someone deleted would fail every repacking. */
async function withObjects(shadow: Shadow, checkpoints: Checkpoint[]): Promise<Checkpoint[]> {
  const report = await shadow.text(["cat-file", "--batch-check"], { input: objectList(checkpoints) });
  return checkpoints.filter(({ tree, extras }) => ![tree, extras].some((id) => report.includes(`${id} missing`)));
}

function objectList(checkpoints: Checkpoint[]): Uint8Array {
  return new TextEncoder().encode(checkpoints.map(({ tree, extras }) => `${tree}\n${extras}\n`).join(""));
}

/** Gives the size of what is left. The catalogue shrinks first and objects go last, so a crash loses nothing listed. */
async function keepOnly(vault: Vault, shadow: Shadow, kept: Checkpoint[]): Promise<number> {
  await vault.catalogue.update((catalogue) =>
    Object.assign(catalogue, { checkpoints: kept.toReversed(), prunedAt: Date.now(), addedBytes: 0 })
  );
  const packs = `${vault.objects}/pack`;
  const args = ["pack-objects", "-q", "--revs", "--indexed-objects", "--delta-base-offset", `${packs}/pack`];
  const pack = `pack-${(await shadow.text(args, { input: objectList(kept) })).trim()}`;
  for (const { name } of entriesOf(packs)) if (!name.startsWith(pack)) removeIfPresent(`${packs}/${name}`);
  for (const { name } of entriesOf(vault.objects)) if (name !== "pack") removeIfPresent(`${vault.objects}/${name}`);
  return Deno.statSync(`${packs}/${pack}.pack`).size;
}

/** Removes the vaults of other projects in which no checkpoint has been attempted within the age limit. */
async function removeUnusedVaults({ folder, limits }: Vault): Promise<void> {
  const vaults = dirname(folder);
  for (const { name, isDirectory } of entriesOf(vaults)) {
    const other = `${vaults}/${name}`;
    const isUnused = () => Date.now() - (lstatOf(other)?.mtime?.getTime() ?? Infinity) > limits.maxAgeMs;
    if (!isDirectory || !isUnused()) continue;
    const empty = () => ["catalogue.json", "index", "."].forEach((part) => removeIfPresent(join(other, part)));
    await withLock(`${other}/lock`, () => isUnused() && empty(), 100).catch((error) => {
      if (!(error instanceof LockBusyError)) throw error;
    });
  }
}
