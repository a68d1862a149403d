/** Brings a shadow's index up to date with the working tree, reading only the files that changed. */
import { stateFolder } from "../base/env.ts";
import { isInside, realPath } from "../base/folders.ts";
import { GitExitError } from "../base/git.ts";
import { isFolder, listFiles, type Listing } from "./listing.ts";
import { difference } from "./names.ts";
import type { Shadow } from "./shadow.ts";
import { type FileFacts, survey } from "./survey.ts";

export interface ScanOptions {
  /** Where the index is kept between scans. */
  index: string;
  /** Leaves that index as it is. Otherwise the caller holds a lock for it. */
  readOnly?: boolean;
  maxFileBytes?: number;
  /** Patterns for files to leave out, unless git tracks them. */
  without?: string[];
  /** Sees the new and changed files, and the paths that are gone, before any is read. */
  beforeReading?(files: Map<string, FileFacts>, removed: string[]): void | Promise<void>;
}

export interface Scan {
  listing: Listing;
  /** Files that are too large or cannot be read. */
  skipped: string[];
}

/** The index is kept after each batch, so that a scan which is cut short is not begun again. */
const BATCH = 2500;

/** From this many files on, one pack is much quicker to write than an object file for each. */
const PACK_FROM = 32;

export async function scanTree(shadow: Shadow, options: ScanOptions): Promise<Scan> {
  const { env, signal, timeoutMs } = shadow.options;
  shadow.loadIndex(options.index);
  const reading = readIndex(shadow);
  const knownFiles = reading.then(({ indexed, stale }) =>
    stale.some((path) => isFolder(shadow.root, path)) ? [] : indexed
  );
  const [listing, { indexed, stale }] = await Promise.all([
    listFiles(shadow.root, { env, signal, timeoutMs, gitDir: shadow.gitDir, knownFiles, without: options.without }),
    reading,
    knownFiles,
  ]);
  const [unseen, unlisted] = difference(withoutHomeStore(shadow, listing.files), indexed);
  const [changed] = difference(stale, unlisted);
  const { present, skipped } = await survey(shadow.root, changed.concat(unseen), { ...options, signal });
  const removed = unlisted.concat(changed.filter((path) => !present.has(path)));
  await options.beforeReading?.(present, removed);
  const keepIndex = () => {
    if (!options.readOnly) shadow.keepIndex(options.index);
  };
  if (removed.length > 0) {
    await removeFiles(shadow, removed);
    keepIndex();
  }
  const pending = [...present.keys()];
  while (pending.length > 0) {
    const batch = pending.splice(0, BATCH);
    skipped.push(...await addReadableFiles(shadow, batch));
    keepIndex();
  }
  return { listing, skipped: skipped.sort() };
}

/** The paths in the index, and those of them whose file may have changed. */
async function readIndex(shadow: Shadow): Promise<{ indexed: string[]; stale: string[] }> {
  try {
    const [stale, indexed] = await Promise.all([
      shadow.records(["diff-files", "--name-only", "-z"]),
      shadow.records(["ls-files", "-z"]),
    ]);
    return { indexed: indexed.sort(), stale: stale.sort() };
  } catch (error) {
    if (!(error instanceof GitExitError)) throw error;
    // The index only saves time, so a damaged one is built anew.
    shadow.dropIndex();
    return { indexed: [], stale: [] };
  }
}

/** A state folder inside the project would change with every look at it. */
function withoutHomeStore({ root, options: { env } }: Shadow, paths: string[]): string[] {
  if (!env.get("HOME")) return paths;
  const [tree, store] = [realPath(root), realPath(stateFolder(env))];
  if (!isInside(tree, store)) return paths;
  return paths.filter((path) => !isInside(store, `${tree}/${path}`));
}

function removeFiles(shadow: Shadow, paths: string[]): Promise<unknown> {
  return shadow.run(["update-index", "--force-remove", "-z", "--stdin"], { input: paths });
}

/** Gives the paths that had to be left out. */
async function addReadableFiles(shadow: Shadow, paths: string[]): Promise<string[]> {
  try {
    await addFiles(shadow, paths);
    return [];
  } catch (error) {
    if (!(error instanceof GitExitError)) throw error;
    // One file that cannot be read, or that changed its kind meanwhile, fails the whole batch.
    const { present, skipped } = await survey(shadow.root, paths, { probe: true, signal: shadow.options.signal });
    await removeFiles(shadow, paths.filter((path) => !present.has(path)));
    await addFiles(shadow, [...present.keys()]);
    return skipped;
  }
}

function addFiles(shadow: Shadow, paths: string[]): Promise<unknown> {
  const stores = shadow.options.objects !== undefined;
  return shadow.run([
    "update-index",
    "--add",
    "--remove",
    "--replace",
    ...(stores ? [] : ["--info-only"]),
    "-z",
    "--stdin",
  ], {
    input: paths,
    config: stores && paths.length >= PACK_FROM ? ["core.bigFileThreshold=1"] : [],
  });
}
