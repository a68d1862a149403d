/** Keeps the store bounded by age, number and size. */
import { basename, dirname } from "@std/path/posix";
import { BelayError } from "../base/errors.ts";
import { entriesOf, lstatOf, removeIfPresent } from "../base/files.ts";
import type { Shadow } from "../tree/shadow.ts";
import { LockBusyError, withLock } from "../lock.ts";
import type { Checkpoint } from "./catalogue.ts";
import { adoptPack, objectLines, type Pack, writePack } from "./packs.ts";
import { ASIDE_PREFIX, ASIDE_TIMEOUT_MS, type Vault } from "./vault.ts";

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
export function isPruneDue(vault: Vault): boolean {
  if (vault.limits.problem) return false;
  const { checkpoints, prunedAt, addedBytes } = vault.catalogue.readOrEmpty();
  const { maxStoreBytes } = vault.limits;
  if (checkpoints.length < 2) return false;
  if (Date.now() - prunedAt > DAY_MS || checkpoints.length > MOST_KEPT * 1.2) return true;
  if (addedBytes > maxStoreBytes / 4) return true;
  const canShrink = checkpoints.length > FEWEST_KEPT && addedBytes > maxStoreBytes / 100;
  return canShrink && packedBytes(vault) + addedBytes > maxStoreBytes;
}

function packedBytes(vault: Vault): number {
  const sizes = packFiles(vault).map((path) => lstatOf(path)?.size ?? 0);
  return sizes.reduce((sum, size) => sum + size, 0);
}

function packFiles({ objects }: Vault): string[] {
  return entriesOf(`${objects}/pack`).map(({ name }) => `${objects}/pack/${name}`);
}

/** Checkpoints can be taken meanwhile: only the last, short step holds the writer's lock. */
export async function prune(vault: Vault): Promise<Pruned> {
  const { problem } = vault.limits;
  if (problem) throw new BelayError(`${problem}. Nothing is pruned until that is mended, as it may hide a limit.`);
  const pruned = await vault.aside({ borrows: true }, (shadow) => {
    return withLock(`${vault.folder}/prune.lock`, () => repack(vault, shadow), ASIDE_TIMEOUT_MS);
  });
  removeAbandonedWork(vault);
  await removeUnusedVaults(vault);
  return pruned;
}

async function repack(vault: Vault, shadow: Shadow): Promise<Pruned> {
  await vault.catalogue.update((catalogue) => Object.assign(catalogue, { prunedAt: Date.now(), addedBytes: 0 }));
  const all = vault.list();
  // A checkpoint stands for the tree until the next is taken, so its age counts from then.
  const isFresh = (_: Checkpoint, index: number) =>
    index === 0 || Date.now() - all[index - 1]!.at < vault.limits.maxAgeMs;
  let kept = await withObjects(shadow, all.filter(isFresh).slice(0, MOST_KEPT));
  shadow.loadIndex(vault.index);
  let pack: Pack;
  while (true) {
    await unlist(vault, all.filter((checkpoint) => !kept.includes(checkpoint)));
    pack = await writePack(shadow, treesOf(kept), ["--indexed-objects"]);
    if (pack.bytes <= vault.limits.maxStoreBytes || kept.length <= FEWEST_KEPT) break;
    kept = kept.slice(0, Math.max(FEWEST_KEPT, Math.floor(kept.length * 2 / 3)));
  }
  await vault.write(() => replaceObjects(vault, shadow, pack, kept));
  return { removed: all.length - kept.length, kept: vault.list().length, bytes: packedBytes(vault) };
}

/** A checkpoint whose objects someone deleted would fail every repacking. */
async function withObjects(shadow: Shadow, checkpoints: Checkpoint[]): Promise<Checkpoint[]> {
  const report = await shadow.text(["cat-file", "--batch-check"], { input: objectLines(treesOf(checkpoints)) });
  return checkpoints.filter(({ tree, extras }) => ![tree, extras].some((id) => report.includes(`${id} missing`)));
}

function treesOf(checkpoints: Checkpoint[]): string[] {
  return checkpoints.flatMap(({ tree, extras }) => [tree, extras]);
}

/** The catalogue shrinks first and objects go last, so a crash loses nothing listed. */
async function unlist(vault: Vault, dropped: Checkpoint[]): Promise<void> {
  const ids = new Set(dropped.map(({ id }) => id));
  await vault.catalogue.update((catalogue) => {
    catalogue.checkpoints = catalogue.checkpoints.filter(({ id }) => !ids.has(id));
    catalogue.turns = catalogue.turns.filter(({ start }) => !ids.has(start)).slice(-MOST_KEPT);
  });
}

/** Leaves the vault with `pack`, which holds `packed`, and with whatever else the checkpoints taken since need. */
async function replaceObjects(vault: Vault, shadow: Shadow, pack: Pack, packed: Checkpoint[]): Promise<void> {
  // Under the catalogue's lock, because a partial checkpoint adds its pack without the writer's.
  const { checkpoints, oldPacks } = await vault.catalogue.update(({ checkpoints }) => ({
    checkpoints,
    oldPacks: packFiles(vault),
  }));
  const newer = checkpoints.filter(({ id }) => !packed.some((other) => other.id === id));
  shadow.loadIndex(vault.index);
  const flags = ["--indexed-objects", "--window=0", `--keep-pack=${basename(pack.path)}.pack`];
  const rest = await writePack(shadow, treesOf(newer), flags);
  adoptPack(vault, pack);
  // Two empty packs have the same name.
  if (rest.path !== pack.path) adoptPack(vault, rest);
  oldPacks.forEach(removeIfPresent);
  for (const { name } of entriesOf(vault.objects)) if (name !== "pack") removeIfPresent(`${vault.objects}/${name}`);
}

/** Removes what killed processes had begun beside the writer. */
function removeAbandonedWork({ folder }: Vault): void {
  for (const { name } of entriesOf(folder)) {
    const touchedAt = lstatOf(`${folder}/${name}`)?.mtime?.getTime() ?? Infinity;
    if (name.startsWith(ASIDE_PREFIX) && Date.now() - touchedAt > ASIDE_TIMEOUT_MS) {
      removeIfPresent(`${folder}/${name}`);
    }
  }
}

/** Removes the vaults of other projects in which no checkpoint has been attempted within the age limit. */
async function removeUnusedVaults({ folder, limits }: Vault): Promise<void> {
  const vaults = dirname(folder);
  for (const { name, isDirectory } of entriesOf(vaults)) {
    const other = `${vaults}/${name}`;
    const isUnused = () => Date.now() - (lstatOf(other)?.mtime?.getTime() ?? Infinity) > limits.maxAgeMs;
    if (!isDirectory || !isUnused()) continue;
    const removeIfStillUnused = () => {
      if (!isUnused()) return;
      // The catalogue goes first, so that a crash leaves no checkpoint listed without its objects.
      removeIfPresent(`${other}/catalogue.json`);
      removeIfPresent(`${other}/index`);
      removeIfPresent(other);
    };
    try {
      await withLock(`${other}/lock`, removeIfStillUnused, 100);
    } catch (error) {
      if (!(error instanceof LockBusyError)) throw error;
    }
  }
}
