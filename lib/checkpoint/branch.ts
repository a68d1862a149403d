/** Which branch a checkpoint belongs to. Its files may be quite wrong for another. */
import type { Env } from "../base/env.ts";
import { readText } from "../base/files.ts";
import { askGit, type GitLimits } from "../base/git.ts";
import { findRepository } from "../base/repository.ts";
import type { Checkpoint } from "./catalogue.ts";

export interface BranchSwitch {
  from: string;
  to: string;
}

/** The branch that is checked out in `root`, else the commit. Nothing where `root` is no repository. */
export async function branchOf(root: string, env: Env, limits?: GitLimits): Promise<string | undefined> {
  if (findRepository(root)?.root !== root) return undefined;
  const ref = (await askGit(root, ["symbolic-ref", "-q", "HEAD"], env, limits)).trim();
  if (ref) return ref.replace(/^refs\/heads\//, "");
  return (await askGit(root, ["rev-parse", "-q", "--verify", "HEAD"], env, limits)).trim();
}

export async function switchSince(checkpoint: Checkpoint, root: string, env: Env): Promise<BranchSwitch | undefined> {
  const to = await branchOf(root, env);
  if (!to) return undefined;
  const from = checkpoint.branch ?? firstBranchLeftAfter(checkpoint.at, root);
  return from && from !== to ? { from, to } : undefined;
}

/** A checkpoint of format 1 names no branch, but git's log of HEAD does. */
function firstBranchLeftAfter(time: number, root: string): string | undefined {
  const log = readText(`${findRepository(root)?.gitDir}/logs/HEAD`) ?? "";
  for (const [, seconds, branch] of log.matchAll(/ (\d+) [+-]\d{4}\tcheckout: moving from (\S+) to /g)) {
    if (Number(seconds) >= Math.floor(time / 1000)) return branch;
  }
}
