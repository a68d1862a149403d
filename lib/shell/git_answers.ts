import type { Env } from "../base/env.ts";
import { GitExitError, type GitQuestion, runGit } from "../base/git.ts";

type Question = [GitQuestion, ...string[]];

const TIMEOUT_MS = 1400;
const CONFIG_VARIABLES = ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"];

/**
 * What only git can tell the analysis, such as its aliases. The analysis cannot wait for a process, so it leaves its
 * questions here, and is run again once they are answered.
 */
export class GitAnswers {
  readonly #answers = new Map<string, string>();
  readonly #open = new Map<string, { folder: string; question: Question }>();

  /** Git's answer, which is empty if it has none or has not been asked yet. */
  ask(folder: string, question: Question): string {
    const key = JSON.stringify([folder, question]);
    const answer = this.#answers.get(key);
    if (answer === undefined) this.#open.set(key, { folder, question });
    return answer ?? "";
  }

  get hasOpenQuestions(): boolean {
    return this.#open.size > 0;
  }

  /** Throws a `GitError` if git is missing or hangs. */
  async answerOpenQuestions(env: Env): Promise<void> {
    for (const [key, { folder, question }] of this.#open) this.#answers.set(key, await answer(folder, question, env));
    this.#open.clear();
  }
}

async function answer(cwd: string, question: Question, env: Env): Promise<string> {
  const variables: Record<string, string> = {};
  for (const name of CONFIG_VARIABLES) {
    const value = env.get(name);
    if (value !== undefined) variables[name] = value;
  }
  try {
    return new TextDecoder().decode(await runGit(question, { cwd, env, variables, timeoutMs: TIMEOUT_MS }));
  } catch (error) {
    if (error instanceof GitExitError) return "";
    throw error;
  }
}
