/** Which files make up a project: what its git tracks, and whatever else it does not ignore. */
import { type Env, folderFrom } from "../base/env.ts";
import { entriesOf, readText } from "../base/files.ts";
import { isInside, realPath } from "../base/folders.ts";
import { GitExitError, type GitLimits, inRepository, runGit } from "../base/git.ts";
import { findRepository, isLinkedWorktree } from "../base/repository.ts";
import { decodeRecords, difference, forEachPath, isUnicode } from "./names.ts";

export interface Listing {
  /** Sorted, and relative to the root. A tracked file is listed even if it is gone from the disk. */
  files: string[];
  /** The folders that are repositories. Here and below a folder is "" or a path that ends in `/`. */
  repositories: string[];
  /** The ignore patterns that applied but are in no `.gitignore`, by folder. */
  excludes: Record<string, string[]>;
  /** What git said in each folder, if every name in it is one of the files or another of these folders. */
  said?: Map<string, Uint8Array>;
}

export interface ListingOptions extends GitLimits {
  env: Env;
  /** An empty git folder, through which a folder that is no repository is listed. */
  gitDir: string;
  /** Sorted paths that are known to be files, which saves asking the disk whether they are submodules. */
  knownFiles?: Promise<readonly string[]>;
  /** What `listRepository` has just said of the root. */
  rootNames?: Uint8Array;
}

/** Ignored where no repository says what to ignore. */
const DEPENDENCIES =
  "node_modules bower_components .venv venv __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .gradle .next target";

const LIST = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--exclude=.belay"];
const PROJECT_STORE = /(?:^|\/)\.belay(?:\/|$)/;

/** Whether a folder holds a user's whole life rather than a project. */
export function isHomeOrAbove(folder: string, env: Env): boolean {
  const home = folderFrom(env, "HOME");
  if (folder === "/" || !home) return folder === "/";
  const [real, realHome] = [realPath(folder), realPath(home)];
  return real === realHome || (isInside(real, realHome) && findRepository(folder)?.root !== folder);
}

/** Lists `root`, with the files of its submodules and nested repositories. A linked worktree is a tree of its own. */
export async function listFiles(root: string, options: ListingOptions): Promise<Listing> {
  const listing: Listing = { files: [], repositories: [], excludes: {}, said: new Map() };
  const folders = [""];
  for (const prefix of folders) {
    const { said, excludes, isRepository } = await listFolder(folderAt(root, prefix), prefix !== "", options);
    const names = decodeRecords(said);
    listing.said?.set(prefix, said);
    if (isRepository) listing.repositories.push(prefix);
    if (excludes.length > 0) listing.excludes[prefix] = excludes;
    const paths = (prefix ? names.map((name) => prefix + name) : names).sort();
    const [unknown] = difference(paths, await options.knownFiles ?? []);
    const noFiles = new Set<string>();
    await forEachPath(unknown, options.signal, (path) => {
      if (PROJECT_STORE.test(path) || isFolder(root, path)) noFiles.add(path);
    });
    listing.files = listing.files.concat(noFiles.size > 0 ? paths.filter((path) => !noFiles.has(path)) : paths);
    for (const path of noFiles) {
      const folder = path.endsWith("/") ? path : `${path}/`;
      // Where a tracked file has become a plain folder, git has listed what is in it.
      const isListed = paths.some((other) => other.startsWith(folder) && other !== folder);
      const isForeign = PROJECT_STORE.test(path) || isLinkedWorktree(folderAt(root, folder));
      if (isListed || isForeign) listing.said = undefined;
      else if (!folders.includes(folder)) folders.push(folder);
    }
  }
  if (folders.length > 1) listing.files.sort();
  return listing;
}

/** The names in the repository whose top is `folder`, as git gives them. */
export function listRepository(folder: string, env: Env, limits: GitLimits = {}): Promise<Uint8Array> {
  return runGit(LIST, { ...inRepository(folder, env), ...limits });
}

/** What a listing would hear in a nested repository, or in a submodule that is not checked out. Else `undefined`. */
export async function listNested(
  root: string,
  prefix: string,
  env: Env,
): Promise<{ said: Uint8Array; isRepository: boolean } | undefined> {
  const folder = folderAt(root, prefix);
  if (!isUnicode(prefix) || !isFolder(root, prefix) || isLinkedWorktree(folder)) return undefined;
  try {
    if (findRepository(folder)?.root === folder) return { said: await listRepository(folder, env), isRepository: true };
    return entriesOf(folder).length ? undefined : { said: new Uint8Array(), isRepository: false };
  } catch {
    // A whole listing knows what to do with a broken or closed folder.
    return undefined;
  }
}

/** The files that the repositories of a listing track. */
export async function trackedFiles(root: string, repositories: string[], env: Env): Promise<Set<string>> {
  const tracked = new Set<string>();
  for (const prefix of repositories) {
    const names = decodeRecords(await runGit(["ls-files", "-z"], inRepository(folderAt(root, prefix), env)));
    for (const name of names) tracked.add(prefix + name);
  }
  return tracked;
}

function folderAt(root: string, prefix: string): string {
  return `${root}/${prefix}`.slice(0, -1);
}

/** A tracked path can lead through a link, out of the tree, and is then no folder of the project. */
export function isFolder(root: string, path: string): boolean {
  const name = path.replace(/\/$/, "");
  try {
    const full = `${root}/${name}`;
    return Deno.lstatSync(full).isDirectory && realPath(full) === `${realPath(root)}/${name}`;
  } catch {
    return false;
  }
}

async function listFolder(
  folder: string,
  isNested: boolean,
  { env, gitDir, signal, timeoutMs, rootNames }: ListingOptions,
): Promise<{ said: Uint8Array; excludes: string[]; isRepository: boolean }> {
  const repository = findRepository(folder);
  if (repository?.root === folder) {
    try {
      const said = (!isNested && rootNames) || await listRepository(folder, env, { signal, timeoutMs });
      const patterns = readText(`${repository.commonDir}/info/exclude`)?.split(/\r?\n/) ?? [];
      return { said, excludes: patterns.filter((line) => line && !line.startsWith("#")), isRepository: true };
    } catch (error) {
      // A broken repository inside the project is still a folder of files.
      if (!isNested || !(error instanceof GitExitError)) throw error;
    }
  }
  const excludes = DEPENDENCIES.split(" ").map((name) => `${name}/`);
  const variables = { GIT_DIR: gitDir, GIT_WORK_TREE: folder, GIT_INDEX_FILE: `${gitDir}/no-index` };
  const args = [...LIST, ...excludes.map((pattern) => `--exclude=${pattern}`)];
  const said = await runGit(args, { cwd: folder, env, variables, signal, timeoutMs });
  return { said, excludes, isRepository: false };
}
