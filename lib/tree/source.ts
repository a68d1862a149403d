/** The identity of a working tree: its files' bytes, executable bits and links, whatever is staged or committed. */
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Env } from "../base/env.ts";
import { BelayError, messageOf } from "../base/errors.ts";
import { entriesOf, removeIfPresent, statOf } from "../base/files.ts";
import { once } from "../base/once.ts";
import { isHomeOrAbove, trackedFiles } from "./listing.ts";
import { decodeRecords, encodeRecords, pathOfRecord } from "./names.ts";
import { scanTree } from "./scan.ts";
import { Shadow } from "./shadow.ts";
import { TOOL_STATE } from "./tool_state.ts";
import { inWorkspace } from "./workspace.ts";
import { withLock } from "../lock.ts";
import { folderKey } from "../state/keys.ts";
import { StateError, type Store } from "../state/store.ts";

/** An id of each file's mode and content, such as `100644:<git's blob id>`, by path. */
export type FileIds = Map<string, string>;

/** The tree at one moment. Paths are relative to its root. */
export interface Source {
  /** The same for the same files, whoever computes it. */
  hash(excluding?: readonly string[]): Promise<string>;
  files(only?: readonly string[]): Promise<FileIds>;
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
    const { listing } = await scanTree(shadow, { index, without: TOOL_STATE });
    const entries = await shadow.run(["ls-files", "--stage", "-z"]);
    return sourceOf(entries, () => trackedFiles(root, listing.repositories, env));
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
  shadow.loadIndex(other);
  shadow.keepIndex(index);
}

/** The source's hash without the `outputs` of checks: files, by path, that still hold the content with the given id. */
export async function hashWithoutOutputs(source: Source, outputs: Record<string, string>): Promise<string> {
  const paths = Object.keys(outputs);
  if (!paths.length) return await source.hash();
  const present = await source.files(paths);
  const unchanged = paths.filter((path) => present.get(path) === outputs[path]);
  return await source.hash(unchanged);
}

/** The hash that a tree with these files would have. */
export function hashOfFiles(files: FileIds): Promise<string> {
  const paths = [...files.keys()].sort();
  return sha256(encodeRecords(paths.map((path) => `${files.get(path)?.replace(":", " ")} 0\t${path}`)));
}

/** The files in the output of `git ls-files --stage -z`. */
export function filesInIndex(records: readonly string[]): FileIds {
  return new Map(records.map((record) => [pathOfRecord(record), record.split(" ", 2).join(":")]));
}

/** The files in the output of `git ls-tree -r -z`. */
export function filesInGitTree(records: readonly string[]): FileIds {
  return new Map(records.map((record) => {
    const [mode, , object] = record.split(/[ \t]/, 3);
    return [pathOfRecord(record), `${mode}:${object}`];
  }));
}

export const modeOfId = (id: string): string => id.slice(0, 6);

export const objectOfId = (id: string): string => id.slice(7);

/** The paths that only one side has, or whose ids differ, sorted. */
export function differingPaths(left: FileIds, right: FileIds): string[] {
  const changed = [...left.keys()].filter((path) => left.get(path) !== right.get(path));
  const added = [...right.keys()].filter((path) => !left.has(path));
  return [...changed, ...added].sort();
}

/** Gives `path` that id, or removes it if there is none. */
export function setFile(files: FileIds, path: string, id: string | undefined): void {
  if (id) files.set(path, id);
  else files.delete(path);
}

/** Each reading touches its cache's folder. */
function dropUnusedCaches(cache: Store): void {
  for (const { name } of entriesOf(cache.path("source"))) {
    const folder = cache.path(`source/${name}`);
    if (Date.now() - (statOf(folder)?.mtime?.getTime() ?? Infinity) > UNUSED_MS) removeIfPresent(folder);
  }
}

/** `entries` is the output of `git ls-files --stage -z`. Stored hashes are of these bytes, so their form must stay. */
function sourceOf(entries: Uint8Array, tracked: () => Promise<Set<string>>): Source {
  const records = once(() => decodeRecords(entries));
  const select = (paths: readonly string[], wanted: boolean) => {
    const named = new Set(paths);
    return records().filter((record) => named.has(pathOfRecord(record)) === wanted);
  };
  return {
    hash(excluding = []) {
      const included = excluding.length > 0 ? encodeRecords(select(excluding, false)) : entries;
      return sha256(included);
    },
    files(only) {
      const chosen = only ? select(only, true) : records();
      return Promise.resolve(filesInIndex(chosen));
    },
    untracked: async () => new Set(select([...await tracked()], false).map(pathOfRecord)),
  };
}

async function sha256(bytes: Uint8Array): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>);
  return bytesToHex(new Uint8Array(digest));
}
