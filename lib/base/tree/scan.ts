/** Brings a shadow's index up to date with the working tree, reading only the files that changed. */
import { stateFolder } from "../env.ts";
import { isAbsent } from "../errors.ts";
import { GitExitError } from "../git.ts";
import { isInside, realPath } from "../paths.ts";
import { listFiles, type Listing } from "./listing.ts";
import { difference, foldersAbove, isUnicode } from "./names.ts";
import type { Shadow } from "./shadow.ts";

export interface ScanOptions {
  /** The index of the last scan. */
  index: string;
  /** Leaves that index as it is. Otherwise the caller holds a lock for it. */
  readOnly?: boolean;
  maxFileBytes?: number;
}

export interface Scan {
  listing: Listing;
  /** Files that are too large or cannot be read. */
  skipped: string[];
}

/** The index is kept after each batch, so that a scan which is cut short is not begun again. */
const BATCH = 2500;

/** From this many files on, one pack is much quicker to write than an object file for each. */
const PACK_FROM = 100;

export async function scanTree(shadow: Shadow, options: ScanOptions): Promise<Scan> {
  const { env, signal, timeoutMs } = shadow.options;
  shadow.loadIndex(options.index);
  const reading = readIndex(shadow);
  const knownFiles = reading.then(({ indexed, stale }) => stale.length > 0 ? difference(indexed, stale)[0] : indexed);
  const [listing, { indexed, stale }] = await Promise.all([
    listFiles(shadow.root, { env, signal, timeoutMs, gitDir: shadow.gitDir, knownFiles }),
    reading,
    knownFiles,
  ]);
  const [unseen, unlisted] = difference(withoutHomeStore(shadow, listing.files), indexed);
  const [changed] = difference(stale, unlisted);
  const wasIndexed = new Set(changed);
  const update = async (paths: string[], probe = false): Promise<string[]> => {
    const { present, skipped } = sortOut(shadow.root, paths, options.maxFileBytes ?? Infinity, probe);
    const removed = unlisted.splice(0).concat(paths.filter((path) => wasIndexed.has(path) && !present.has(path)));
    if (removed.length > 0) await shadow.run(["update-index", "--force-remove", "-z", "--stdin"], { input: removed });
    try {
      if (present.size > 0) await addFiles(shadow, [...present]);
    } catch (error) {
      // One file that cannot be read, or that changes kind meanwhile, fails the whole batch.
      if (error instanceof GitExitError && !probe) return await update(paths, true);
      throw error;
    }
    if (removed.length + present.size > 0 && !options.readOnly) shadow.keepIndex(options.index);
    return skipped;
  };
  const pending = changed.concat(unseen);
  const skipped: string[] = [];
  do skipped.push(...await update(pending.splice(0, BATCH))); while (pending.length > 0);
  return { listing, skipped: skipped.sort() };
}

/** The paths in the index, and those of them whose file may have changed. */
async function readIndex(shadow: Shadow): Promise<{ indexed: string[]; stale: string[] }> {
  const sorted = async (...args: string[]) => (await shadow.records(args)).sort();
  try {
    const [stale, indexed] = await Promise.all([sorted("diff-files", "--name-only", "-z"), sorted("ls-files", "-z")]);
    return { indexed, stale };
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

/** Which of `paths` git can take. Those that are gone, or are no file or link, are in neither part. */
function sortOut(root: string, paths: string[], maxBytes: number, probe: boolean) {
  const present = new Set<string>();
  const skipped: string[] = [];
  const folders = new Map<string, boolean>();
  const isFolder = (path: string) => {
    if (!folders.has(path)) folders.set(path, Deno.lstatSync(`${root}/${path}`).isDirectory);
    return folders.get(path);
  };
  for (const path of paths) {
    try {
      if (!isUnicode(path)) {
        if (probe) skipped.push(path);
        else present.add(path);
      } else if (foldersAbove(path).every(isFolder)) {
        const { isFile, isSymlink, size } = Deno.lstatSync(`${root}/${path}`);
        if (isFile && probe) Deno.openSync(`${root}/${path}`).close();
        if (isFile && size > maxBytes) skipped.push(path);
        else if (isFile || isSymlink) present.add(path);
      }
    } catch (error) {
      if (!isAbsent(error)) skipped.push(path);
    }
  }
  return { present, skipped };
}
