/** Which files make up a project: what its git tracks, and whatever else it does not ignore. */
import { type Env, folderFrom } from "../env.ts";
import { lstatOf, readText } from "../files.ts";
import { GitExitError, type GitLimits, inRepository, runGit } from "../git.ts";
import { isInside, realPath } from "../paths.ts";
import { findRepository } from "../repository.ts";
import { decodeRecords, pathOfRecord } from "./names.ts";

export interface Listing {
  /** Relative to the root. A tracked file is listed even if it is gone from the disk. */
  tracked: string[];
  untracked: string[];
  /** The ignore patterns that applied but are in no `.gitignore`, by folder: "" or a path that ends in `/`. */
  excludes: Record<string, string[]>;
}

export interface ListingOptions extends GitLimits {
  env: Env;
  /** An empty git folder, through which a folder that is no repository is listed. */
  gitDir: string;
}

/** Ignored where no repository says what to ignore. */
const DEPENDENCIES =
  "node_modules bower_components .venv venv __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .gradle .next target";

const LIST = ["ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard", "--exclude=.belay"];
const PROJECT_STORE = /(?:^|\/)\.belay(?:\/|$)/;

/** Whether a folder holds a user's whole life rather than a project. */
export function isHomeOrAbove(folder: string, env: Env): boolean {
  const home = folderFrom(env, "HOME");
  if (folder === "/" || !home) return folder === "/";
  const [real, realHome] = [realPath(folder), realPath(home)];
  return real === realHome || (isInside(real, realHome) && findRepository(folder)?.root !== folder);
}

/** Lists `root`, with the files of its submodules and nested repositories. */
export async function listFiles(root: string, options: ListingOptions): Promise<Listing> {
  const listing: Listing = { tracked: [], untracked: [], excludes: {} };
  await listInto(listing, root, "", options);
  return listing;
}

async function listInto(listing: Listing, root: string, prefix: string, options: ListingOptions): Promise<void> {
  const { records, excludes } = await listOne(`${root}/${prefix}`.slice(0, -1), prefix !== "", options);
  if (excludes.length > 0) listing.excludes[prefix] = excludes;
  const nested = new Set<string>();
  for (const record of records) {
    const isUntracked = record.startsWith("?");
    const path = prefix + (isUntracked ? record.slice(2) : pathOfRecord(record));
    if (path.includes(".belay") && PROJECT_STORE.test(path)) continue;
    if (path.endsWith("/")) nested.add(path);
    else if (record.startsWith("160000", 2) && !isUntracked && lstatOf(`${root}/${path}`)?.isDirectory) {
      nested.add(`${path}/`);
    } else (isUntracked ? listing.untracked : listing.tracked).push(path);
  }
  for (const folder of nested) {
    // A submodule's path may lead through a link, out of the tree.
    const path = `${root}/${folder.slice(0, -1)}`;
    if (realPath(path) === `${realPath(root)}/${folder.slice(0, -1)}`) await listInto(listing, root, folder, options);
  }
}

async function listOne(
  folder: string,
  isNested: boolean,
  { env, gitDir, ...limits }: ListingOptions,
): Promise<{ records: string[]; excludes: string[] }> {
  const repository = findRepository(folder);
  if (repository?.root === folder) {
    try {
      const records = decodeRecords(await runGit(LIST, { ...inRepository(folder, env), ...limits }));
      const patterns = readText(`${repository.commonDir}/info/exclude`)?.split(/\r?\n/) ?? [];
      return { records, excludes: patterns.filter((line) => line && !line.startsWith("#")) };
    } catch (error) {
      // A broken repository inside the project is still a folder of files.
      if (!isNested || !(error instanceof GitExitError)) throw error;
    }
  }
  const excludes = DEPENDENCIES.split(" ").map((name) => `${name}/`);
  const variables = { GIT_DIR: gitDir, GIT_WORK_TREE: folder, GIT_INDEX_FILE: `${gitDir}/no-index` };
  const args = [...LIST, ...excludes.map((pattern) => `--exclude=${pattern}`)];
  return { records: decodeRecords(await runGit(args, { cwd: folder, env, variables, ...limits })), excludes };
}
