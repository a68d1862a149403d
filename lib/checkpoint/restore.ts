import { BelayError } from "../base/errors.ts";
import { entriesOf, lstatOf } from "../base/files.ts";
import { listed, quoted } from "../base/text.ts";
import { foldersAbove } from "../base/tree/names.ts";
import type { Shadow } from "../base/tree/shadow.ts";
import type { Checkpoint } from "./catalogue.ts";
import { type Change, changesBetween, hasPath } from "./changes.ts";
import { type Facts, readFacts } from "./extras.ts";
import { ignoredThen } from "./ignored.ts";
import { applyModes } from "./modes.ts";
import type { Snapshot } from "./snapshot.ts";

/** What a restore would do. */
export interface RestorePlan {
  changes: Change[];
  /** Paths that differ but stay as they are, because they are or were ignored or skipped, or such a file is in the way. */
  spared: string[];
  /** Does it. The working tree must still be as it was, or nothing is touched. */
  apply(): Promise<void>;
}

/** Plans the way from `present`, which `shadow`'s index describes, to `target`: for all files, or for `paths`. */
export async function planRestore(
  shadow: Shadow,
  present: Snapshot,
  target: Checkpoint,
  paths: readonly string[],
): Promise<RestorePlan> {
  const facts = await readFacts(shadow, target);
  for (const path of paths) await assertKnown(shadow, path, present, target);
  const wanted = await changesBetween(shadow, present.tree, target.tree, paths);
  const madeSince = wanted.filter(({ kind }) => kind === "removed").map(({ path }) => path);
  const unseenThen = new Set([...await ignoredThen(shadow, target.tree, facts, madeSince), ...facts.skipped]);
  const going = new Set(madeSince.filter((path) => !isWithin(unseenThen, path)));
  // By inode, since on macOS a file that goes can answer to the name of one that comes, in another letter case.
  const freed = new Set([...going].map((path) => lstatOf(`${shadow.root}/${path}`)?.ino));
  const isSafe = ({ kind, path }: Change) =>
    kind === "removed" ? going.has(path) : kind === "changed" || isFree(shadow.root, path, freed);
  const safe = new Set(wanted.filter(isSafe));
  const changes = [...safe];
  const spared = wanted.filter((change) => !safe.has(change)).map(({ path }) => path);
  return {
    changes,
    spared,
    async apply() {
      await checkOut(shadow, present.tree, changes);
      applyModes(shadow.root, filesToChmod(shadow.root, facts, paths, spared), facts.modes);
    },
  };
}

async function assertKnown(shadow: Shadow, path: string, present: Snapshot, target: Checkpoint): Promise<void> {
  if (await hasPath(shadow, target.tree, path) || await hasPath(shadow, present.tree, path)) return;
  throw new BelayError(`Checkpoint ${target.id} has no ${quoted(path)}. It holds no ignored or very large files.`);
}

function isWithin(paths: Set<string>, path: string): boolean {
  return paths.has(path) || foldersAbove(path).some((folder) => paths.has(folder));
}

/** Whether a file can be made at `path` at the cost of nothing but the files whose inodes are `freed`. */
function isFree(root: string, path: string, freed: Set<unknown>): boolean {
  for (const folder of foldersAbove(path)) {
    const info = lstatOf(`${root}/${folder}`);
    if (!info?.isDirectory) return !info || freed.has(info.ino);
  }
  const empties = (name: string): boolean => {
    const info = lstatOf(`${root}/${name}`);
    if (!info?.isDirectory) return !info || freed.has(info.ino);
    return entriesOf(`${root}/${name}`).every((entry) => empties(`${name}/${entry.name}`));
  };
  return empties(path);
}

/** A two-tree merge checks every file before it touches one, writes through no link, and removes emptied folders. */
async function checkOut(shadow: Shadow, present: string, changes: Change[]): Promise<void> {
  const aside = { variables: { GIT_INDEX_FILE: `${shadow.gitDir}/goal-index` } };
  const input = changes.map(({ entry, path }) => `${entry}\t${path}`);
  await shadow.run(["read-tree", present], aside);
  await shadow.run(["update-index", "-z", "--index-info"], { ...aside, input });
  const goal = (await shadow.text(["write-tree"], aside)).trim();
  await shadow.run(["read-tree", "-m", "-u", present, goal]);
  // Git only warns about a file that it may not remove.
  const stuck = changes.filter(({ kind, path }) => kind === "removed" && isFileAt(shadow.root, path));
  if (stuck.length > 0) throw new BelayError(`Cannot remove ${listed(stuck.map(({ path }) => quoted(path)))}.`);
}

function isFileAt(root: string, path: string): boolean {
  return foldersAbove(path).every((folder) => lstatOf(`${root}/${folder}`)?.isDirectory) &&
    lstatOf(`${root}/${path}`)?.isDirectory === false;
}

/** A mode can differ where the content does not. */
function filesToChmod(root: string, { modes }: Facts, paths: readonly string[], spared: string[]): string[] {
  const [chosen, untouched] = [new Set(paths), new Set(spared)];
  return Object.keys(modes)
    .filter((path) => (paths.length === 0 || isWithin(chosen, path)) && !untouched.has(path) && isFileAt(root, path));
}
