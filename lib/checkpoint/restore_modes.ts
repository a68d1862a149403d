/** Gives restored files and folders their permissions back. */
import { lstatOf, statOf } from "../base/files.ts";
import { foldersAbove, isUnicode, pathOfRecord } from "../tree/names.ts";
import type { Shadow } from "../tree/shadow.ts";
import type { TreeFacts } from "./extras.ts";
import { folderModes, foldersOf, PERMISSION_BITS, usualMode } from "./modes.ts";
import { linksTo } from "./raw_names.ts";

export interface ModeRestore {
  /** The checkpoint's tree and facts. */
  tree: string;
  saved: TreeFacts;
  present: TreeFacts;
  /** The files that the restore writes or removes. */
  touched: string[];
  /** Whether the restore is to bring this file or folder back. */
  covers(path: string): boolean;
}

/** The mode that each path must have after a restore. Call it before any file is touched. */
export async function plannedModes(shadow: Shadow, restore: ModeRestore): Promise<Map<string, number>> {
  const { tree, saved, present, touched, covers } = restore;
  const savedModes = new Map(Object.entries({ ...saved.modes, ...saved.folderModes }));
  const presentModes = new Map(Object.entries({ ...present.modes, ...present.folderModes }));
  const touchedFolders = new Set(foldersOf(touched));
  // A mode can differ where the content does not.
  const candidates = new Set([...touched, ...touchedFolders, ...savedModes.keys(), ...presentModes.keys()]);
  // Git removes a folder that it has emptied, and may then make it anew.
  const planned = await folderModes(shadow.root, touched);
  for (const record of await shadow.records(["ls-tree", "-r", "-t", "-z", tree])) {
    const path = pathOfRecord(record);
    const isMadeAnew = touchedFolders.has(path) && !planned.has(path);
    const isLink = record.startsWith("120000");
    if (isLink || !candidates.has(path) || !(covers(path) || isMadeAnew)) continue;
    const isExecutable = !record.startsWith("100644");
    const unstated = saved.umask === undefined
      ? keptMode(presentModes.get(path), isExecutable)
      : usualMode(saved.umask, isExecutable);
    const mode = savedModes.get(path) ?? unstated;
    if (mode !== undefined) planned.set(path, mode);
  }
  return planned;
}

/** Format 1 does not say which mode was usual, so a file keeps the one that it has, if that is of the right kind. */
function keptMode(mode: number | undefined, isExecutable: boolean): number | undefined {
  if (mode === undefined) return undefined;
  const isExecutableNow = (mode & 0o100) !== 0;
  return isExecutableNow === isExecutable ? mode : undefined;
}

/** Follows no link. A folder comes after what is in it, as its mode may close it. */
export async function applyModes(shadow: Shadow, modes: Map<string, number>): Promise<void> {
  const { root } = shadow;
  const paths = [...modes.keys()].sort().reverse();
  const links = await linksTo(shadow, await reachableRawNames(shadow, paths));
  for (const path of paths) {
    const link = links.get(path);
    if (!link && !foldersAbove(path).every((folder) => lstatOf(`${root}/${folder}`)?.isDirectory)) continue;
    const info = link ? statOf(link) : lstatOf(`${root}/${path}`);
    const mode = modes.get(path)!;
    if (!info || info.isSymlink || (info.mode! & PERMISSION_BITS) === mode) continue;
    Deno.chmodSync(link ?? `${root}/${path}`, mode);
  }
}

/** Those of `paths` that are not UTF-8, and that the index shows to be plain files or folders. */
async function reachableRawNames(shadow: Shadow, paths: string[]): Promise<string[]> {
  const raw = paths.filter((path) => !isUnicode(path));
  if (raw.length === 0) return [];
  const entries = await shadow.records(["ls-files", "-z", "--stage"]);
  const plainFiles = entries.filter((entry) => entry.startsWith("100")).map(pathOfRecord);
  const reachable = new Set([...plainFiles, ...foldersOf(entries.map(pathOfRecord))]);
  return raw.filter((path) => reachable.has(path));
}
