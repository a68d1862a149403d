/** Which files make up a project: what its git tracks, and whatever else it does not ignore. */
import { type Env, folderFrom } from "../base/env.ts";
import { readText } from "../base/files.ts";
import { isInside, realPath } from "../base/folders.ts";
import { GitExitError, type GitLimits, inRepository, runGit } from "../base/git.ts";
import { findRepository, isLinkedWorktree } from "../base/repository.ts";
import { decodeRecords, difference, forEachPath } from "./names.ts";

export interface Listing {
  /** Sorted, and relative to the root. A tracked file is listed even if it is gone from the disk. */
  files: string[];
  /** The folders that are repositories. Here and below a folder is "" or a path that ends in `/`. */
  repositories: string[];
  /** The ignore patterns that applied but are in no `.gitignore`, by folder. */
  excludes: Record<string, string[]>;
}

export interface ListingOptions extends GitLimits {
  env: Env;
  /** An empty git folder, through which a folder that is no repository is listed. */
  gitDir: string;
  /** Sorted paths that are known to be files, which saves asking the disk whether they are submodules. */
  knownFiles?: Promise<readonly string[]>;
  /** Patterns for more files to leave out, unless git tracks them. */
  without?: string[];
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
  const listing: Listing = { files: [], repositories: [], excludes: {} };
  const folders = [""];
  for (const prefix of folders) {
    const { names, excludes, isRepository } = await listFolder(folderAt(root, prefix), prefix !== "", options);
    if (isRepository) listing.repositories.push(prefix);
    if (excludes.length > 0) listing.excludes[prefix] = excludes;
    const paths = names.map((name) => prefix + name).sort();
    const [unknown] = difference(paths, await options.knownFiles ?? []);
    const noFiles = new Set<string>();
    await forEachPath(unknown, options.signal, (path) => {
      if (PROJECT_STORE.test(path) || isFolder(root, path)) noFiles.add(path);
    });
    listing.files = listing.files.concat(paths.filter((path) => !noFiles.has(path)));
    for (const path of noFiles) {
      const folder = path.endsWith("/") ? path : `${path}/`;
      // Where a tracked file has become a plain folder, git has listed what is in it.
      const isListed = paths.some((other) => other.startsWith(folder) && other !== folder);
      const isForeign = PROJECT_STORE.test(path) || isLinkedWorktree(folderAt(root, folder));
      if (!isListed && !isForeign && !folders.includes(folder)) folders.push(folder);
    }
  }
  listing.files.sort();
  return listing;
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
  { env, gitDir, signal, timeoutMs, without = [] }: ListingOptions,
): Promise<{ names: string[]; excludes: string[]; isRepository: boolean }> {
  const list = [...LIST, ...without.map((pattern) => `--exclude=${pattern}`)];
  const repository = findRepository(folder);
  if (repository?.root === folder) {
    try {
      const names = decodeRecords(await runGit(list, { ...inRepository(folder, env), signal, timeoutMs }));
      const patterns = readText(`${repository.commonDir}/info/exclude`)?.split(/\r?\n/) ?? [];
      return { names, excludes: patterns.filter((line) => line && !line.startsWith("#")), isRepository: true };
    } catch (error) {
      // A broken repository inside the project is still a folder of files.
      if (!isNested || !(error instanceof GitExitError)) throw error;
    }
  }
  const excludes = DEPENDENCIES.split(" ").map((name) => `${name}/`);
  const variables = { GIT_DIR: gitDir, GIT_WORK_TREE: folder, GIT_INDEX_FILE: `${gitDir}/no-index` };
  const args = [...list, ...excludes.map((pattern) => `--exclude=${pattern}`)];
  const names = decodeRecords(await runGit(args, { cwd: folder, env, variables, signal, timeoutMs }));
  return { names, excludes, isRepository: false };
}
