/** Git overwrites an ignored file that is in its way, and no checkpoint holds such a file. */
import { entriesOf, lstatOf } from "../base/files.ts";
import { foldersAbove, isUnicode } from "../tree/names.ts";
import type { Shadow } from "../tree/shadow.ts";
import type { FileChange } from "./changes.ts";

/** Which of the files in `added` cannot be made without destroying something other than the files in `going`. */
export async function obstructed(shadow: Shadow, added: FileChange[], going: Set<string>): Promise<Set<string>> {
  if (added.length === 0) return new Set();
  // By inode, since on macOS a file that goes can answer to the name of one that comes, in another letter case.
  const freed = new Set([...going].map((path) => lstatOf(`${shadow.root}/${path}`)?.ino));
  const obstacles = (await rawNamesInTheWay(shadow, added)).filter((path) => !going.has(path));
  const obstacleSet = new Set(obstacles);
  const occupied = new Set([...obstacles, ...obstacles.flatMap(foldersAbove)]);
  const isObstructed = (path: string) =>
    occupied.has(path) || foldersAbove(path).some((folder) => obstacleSet.has(folder)) ||
    !isFree(shadow.root, path, freed);
  return new Set(added.map(({ path }) => path).filter(isObstructed));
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

/** Deno cannot see a file whose name is not UTF-8, so git is asked for those that stand where `added` would. */
async function rawNamesInTheWay(shadow: Shadow, added: FileChange[]): Promise<string[]> {
  const aside = { variables: { GIT_INDEX_FILE: `${shadow.gitDir}/added-index` } };
  const input = added.map(({ entry, path }) => `${entry}\t${path}`);
  await shadow.run(["update-index", "-z", "--index-info"], { ...aside, input });
  // These are files where a folder must go, and files in a folder where a file must go.
  const ofOtherKind = await shadow.records(["ls-files", "-z", "--killed"], aside);
  const absent = new Set(await shadow.records(["diff-files", "-z", "--name-only", "--diff-filter=D"], aside));
  const taken = added.map(({ path }) => path).filter((path) => !absent.has(path));
  return [...ofOtherKind, ...taken].filter((path) => !isUnicode(path));
}
