import type { Env } from "../../../base/env.ts";
import { askGit, GitError, type GitQuestion } from "../../../base/git.ts";
import { repositoryAt } from "../../../base/disk.ts";

/** Short enough that a rule which asks twice still answers within the hook's deadline. */
export const GIT_LIMITS = { timeoutMs: 1400 };

/** The lines of git's answer, or `undefined` if git cannot give one. */
export async function gitLines(
  folder: string | undefined,
  question: [GitQuestion, ...string[]],
  env: Env,
): Promise<string[] | undefined> {
  if (folder === undefined || !repositoryAt(folder)) return undefined;
  try {
    return (await askGit(folder, question, env, GIT_LIMITS)).split("\n").filter(Boolean);
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
