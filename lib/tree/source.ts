/** The identity of a working tree: its files' bytes, executable bits and links, whatever is staged or committed. */
import type { Env } from "../base/env.ts";
import { BelayError, messageOf } from "../base/errors.ts";
import { entriesOf, removeIfPresent, statOf } from "../base/files.ts";
import { GitExitError } from "../base/git.ts";
import { once } from "../base/once.ts";
import { findRepository } from "../base/repository.ts";
import { isHomeOrAbove, listRepository, trackedFiles } from "./listing.ts";
import { decodeRecords, encodeRecords, pathOfRecord } from "./names.ts";
import { scanTree, staleFiles } from "./scan.ts";
import { Shadow } from "./shadow.ts";
import { inWorkspace } from "./workspace.ts";
import { withLock } from "../lock.ts";
import { folderKey } from "../state/keys.ts";
import { StateError, type Store } from "../state/store.ts";
import { hexDigest } from "./hex_digest.ts";
import { amendReading, forgetReading, keepReading, lastReading, type Reading } from "./last_reading.ts";

/** The tree at one moment. Paths are relative to its root. */
export interface Source {
  /** The same for the same files, whoever computes it. */
  hash(excluding?: readonly string[]): Promise<string>;
  /** An id of each file's mode and content, by path. */
  files(only?: readonly string[]): Promise<Map<string, string>>;
  /** Those of `files()` that the project's git does not track: all of them outside git. */
  untracked(): Promise<Set<string>>;
}

/** Long enough for another process's first reading of a large tree. */
const LOCK_WAIT_MS = 60_000;
const UNUSED_MS = 30 * 86_400_000;

/**
 * Reads the tree at `root`. `cache` keeps sizes, times and hashes, but no content, to make the next reading quick.
 * Where `otherCache` knows the tree from a later reading, this one starts from there.
 */
export async function readSource(root: string, cache: Store, env: Env, otherCache?: Store): Promise<Source> {
  if (isHomeOrAbove(root, env)) {
    throw new BelayError(`${root} is a home folder or holds one, so it is no project. Work in a project's own folder.`);
  }
  if (!statOf(root)?.isDirectory) throw new BelayError(`The folder ${root} no longer exists.`);
  const name = `source/${folderKey(root)}`;
  const read = async (gitDir: string) => {
    const shadow = new Shadow(root, gitDir, { env });
    const index = cache.path(`${name}/index`);
    if (otherCache) adoptIfNewer(shadow, otherCache.path(`${name}/index`), index);
    const { entries, repositories } = await readEntries(shadow, index);
    return sourceOf(entries, () => trackedFiles(root, repositories, env));
  };
  try {
    if (!statOf(cache.path(name))) dropUnusedCaches(cache);
    const folder = cache.makeFolder(name);
    return await withLock(cache.path(`${name}/lock`), () => inWorkspace(folder, read), LOCK_WAIT_MS);
  } catch (cause) {
    if (cause instanceof BelayError) throw cause;
    throw new StateError(`Cannot write ${cache.root}/${name}: ${messageOf(cause)}`, { cause });
  }
}

/** A hook has no time to read a large tree from nothing, but the CLI has usually just done so. */
function adoptIfNewer(shadow: Shadow, other: string, index: string): void {
  const writtenAt = (path: string) => statOf(path)?.mtime?.getTime() ?? 0;
  // A copy's time can lose a fraction of a millisecond.
  if (writtenAt(other) <= writtenAt(index) + 1) return;
  forgetReading(index);
  shadow.loadIndex(other);
  shadow.keepIndex(index);
}

async function readEntries(shadow: Shadow, index: string): Promise<Reading> {
  const { root, options: { env } } = shadow;
  const [rootNames, stale, last] = findRepository(root)?.root !== root ? [] : await Promise.all([
    listRepository(root, env),
    // A scan builds a damaged index anew.
    staleFiles(shadow, index).catch((error) => error instanceof GitExitError ? undefined : Promise.reject(error)),
    lastReading(root, index, env),
  ]);
  const amended = rootNames && stale && last && await amendReading(root, last, rootNames, stale);
  if (amended) return amended;
  forgetReading(index);
  const { listing } = await scanTree(shadow, { index, rootNames, stale });
  const entries = await shadow.run(["ls-files", "--stage", "-z"]);
  if (rootNames) keepReading(index, listing, entries);
  return { entries, repositories: listing.repositories };
}

/** Each reading touches its cache's folder. */
function dropUnusedCaches(cache: Store): void {
  for (const { name } of entriesOf(cache.path("source"))) {
    const folder = cache.path(`source/${name}`);
    if (Date.now() - (statOf(folder)?.mtime?.getTime() ?? Infinity) > UNUSED_MS) removeIfPresent(folder);
  }
}

function sourceOf(entries: Uint8Array, tracked: () => Promise<Set<string>>): Source {
  const records = once(() => decodeRecords(entries));
  const select = (paths: readonly string[], wanted: boolean) => {
    const named = new Set(paths);
    return records().filter((record) => named.has(pathOfRecord(record)) === wanted);
  };
  return {
    hash: (excluding = []) =>
      hexDigest("SHA-256", excluding.length > 0 ? encodeRecords(select(excluding, false)) : entries),
    files(only) {
      const chosen = only ? select(only, true) : records();
      return Promise.resolve(new Map(chosen.map((record) => [pathOfRecord(record), record.split(" ", 2).join(":")])));
    },
    untracked: async () => new Set(select([...await tracked()], false).map(pathOfRecord)),
  };
}
