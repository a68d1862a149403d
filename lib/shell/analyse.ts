import { type Env, folderFrom } from "../base/env.ts";
import type { Effects } from "./effects.ts";
import { GitAnswers } from "./git_answers.ts";
import { Budget } from "./interpreter/budget.ts";
import { Disk } from "./interpreter/disk.ts";
import { runProgram } from "./interpreter/dispatch.ts";
import { runNode, runSource } from "./interpreter/flow.ts";
import { type Analysis, nested } from "./interpreter/frame.ts";
import { Recorder } from "./interpreter/recorder.ts";
import { Scope } from "./interpreter/scope.ts";
import { UNKNOWN } from "./interpreter/unknown.ts";
import { assertCommandSize, tooDeep } from "./limits.ts";
import { powershellAsPosix } from "./powershell/translate.ts";

interface CommandToAnalyse {
  command: string;
  cwd: string;
  dialect?: "powershell";
}

/** What a shell command would do. It is not run. Throws a `LimitError` for a command that is too large to judge. */
export async function analyseCommand({ command, cwd, dialect }: CommandToAnalyse, env: Env): Promise<Effects> {
  const source = dialect === "powershell" ? powershellAsPosix(command) : command;
  const git = new GitAnswers();
  while (true) {
    const effects = shellEffects(source, cwd, env, git);
    if (!git.hasOpenQuestions) return effects;
    await git.answerOpenQuestions(env);
  }
}

/** One pass of the analysis, with the answers that git has given so far. */
export function shellEffects(command: string, cwd: string, env: Env, git = new GitAnswers()): Effects {
  assertCommandSize(command);
  const budget = new Budget(command.length);
  const disk = new Disk(cwd, folderFrom(env, "HOME"), budget);
  const recorder = new Recorder(disk, budget);
  const interpreter = { node: runNode, source: runSource, program: runProgram };
  const analysis: Analysis = {
    env,
    budget,
    disk,
    recorder,
    interpreter,
    git,
    gitSettings: new Map(),
    guessing: false,
    traps: [],
  };
  const scope = new Scope();
  scope.enter(cwd);
  try {
    runSource(command.replaceAll("\0", ""), { analysis, scope, input: { text: UNKNOWN }, depth: 0, conditions: 0 });
    // A trap may go off at any moment.
    analysis.guessing = true;
    for (const { action, frame } of analysis.traps) runSource(action, nested({ ...frame, loop: undefined }));
  } catch (error) {
    // The stack has overflowed.
    throw error instanceof RangeError ? tooDeep() : error;
  }
  return recorder.effects;
}
