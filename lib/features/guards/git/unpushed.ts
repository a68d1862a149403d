import type { Env } from "../../../base/env.ts";
import { runGit } from "../../../base/git.ts";
import { GIT_LIMITS } from "./ask.ts";

/** Whether a repository has a commit or a stash that none of its remotes is known to have. It may be a bare one. */
export async function hasUnpushedWork(gitDir: string, env: Env): Promise<boolean> {
  // A clone fetches tags that lie on no branch, so a commit that only a tag names does not count.
  const question = ["rev-list", "--max-count=1", "--exclude=refs/tags/*", "--all", "--not", "--remotes"];
  const answer = await runGit(question, { cwd: gitDir, env, variables: { GIT_DIR: gitDir }, ...GIT_LIMITS });
  return answer.length > 0;
}
