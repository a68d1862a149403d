/** Whether somebody has worked in a tree that Belay never read before. Only git and the files' times can say. */
import type { Env } from "../base/env.ts";
import { changedAt, isStampedSince } from "../base/file_time.ts";
import { lstatOf } from "../base/files.ts";
import { askGit, uncommittedChanges } from "../base/git.ts";
import { isLinkedWorktree, repositoryWithTop } from "../base/repository.ts";
import { pathOfRecord } from "./names.ts";

export interface Moment {
  at: number;
  /** A commit that existed by then. Commit times are whole seconds, so its own could pass for later. */
  commit?: string;
}

/** The commit that is checked out, if there is one. */
export async function headCommit(root: string, env: Env): Promise<string | undefined> {
  if (!repositoryWithTop(root)) return undefined;
  const id = await askGit(root, ["rev-parse", "--quiet", "--verify", "HEAD"], env);
  return id.trim() || undefined;
}

/** The files that git neither tracks nor ignores. */
export async function untrackedFiles(root: string, env: Env): Promise<string[]> {
  if (!repositoryWithTop(root)) return [];
  const names = await askGit(root, ["ls-files", "-z", "--others", "--exclude-standard"], env);
  return names.split("\0").filter(Boolean);
}

/** Whether the tree holds an uncommitted change, or stands on a commit, that was made after `since`. */
export async function hasChangedSince(root: string, since: Moment, env: Env): Promise<boolean> {
  if (!repositoryWithTop(root)) return false;
  return await hasNewEdit(root, since.at, env) || await hasNewCommit(root, since, env);
}

async function hasNewEdit(root: string, at: number, env: Env): Promise<boolean> {
  const [changes, untracked] = await Promise.all([uncommittedChanges(root, env), untrackedFiles(root, env)]);
  const tracked = changes.filter(({ status }) => status !== "??").map(({ path }) => path);
  const paths = [...tracked, ...untracked].map((path) => `${root}/${path}`.replace(/\/$/, ""));
  if (paths.some((path) => isStampedSince(changedAt(path), at) && !isLinkedWorktree(path))) return true;
  for (const submodule of await submodulesOf(root, env)) {
    if (await hasNewEdit(submodule, at, env)) return true;
  }
  return false;
}

async function submodulesOf(root: string, env: Env): Promise<string[]> {
  if (!lstatOf(`${root}/.gitmodules`)) return [];
  const records = (await askGit(root, ["ls-files", "-z", "--stage"], env)).split("\0");
  const folders = records.filter((record) => record.startsWith("160000 ")).map((record) =>
    `${root}/${pathOfRecord(record)}`
  );
  return folders.filter((folder) => repositoryWithTop(folder));
}

async function hasNewCommit(root: string, { at, commit }: Moment, env: Env): Promise<boolean> {
  const head = await headCommit(root, env);
  if (!head || head === commit) return false;
  const answer = await askGit(root, ["rev-list", "--max-count=1", "--timestamp", head], env);
  return parseInt(answer) >= Math.floor(at / 1000);
}
