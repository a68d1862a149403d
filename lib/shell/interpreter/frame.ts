import type { SyntaxNode } from "unbash";
import type { Env } from "../../base/env.ts";
import type { InputSource } from "../effects.ts";
import type { GitAnswers } from "../git_answers.ts";
import { MAX_NESTING, tooDeep } from "../limits.ts";
import type { Budget } from "./budget.ts";
import type { Disk } from "./disk.ts";
import type { Recorder } from "./recorder.ts";
import type { Scope, Value } from "./scope.ts";

/**
 * Whether a command succeeds. `true` and `false` follow from known text, and the branch not taken is skipped.
 * The others are guesses: they decide which state goes on, but the effects of both branches count.
 */
export type ExitOutcome = "true" | "false" | "likely" | "unlikely" | "unknown";

const OPPOSITES = { true: "false", false: "true", likely: "unlikely", unlikely: "likely", unknown: "unknown" } as const;

export const negated = (outcome: ExitOutcome): ExitOutcome => OPPOSITES[outcome];

export interface Stream {
  text: string;
  source?: InputSource;
}

/** How a program is started. */
export interface Launch {
  cwd: string;
  /** The variables that the command exports to it. */
  env: ReadonlyMap<string, string>;
  /** What the name is looked up in besides programs. */
  finds?: "builtins" | "functions";
}

/** The ways back into the interpreter, for the parts that it is itself made of. */
export interface Interpreter {
  node(node: SyntaxNode, frame: Frame): ExitOutcome;
  source(text: string, frame: Frame): ExitOutcome;
  program(words: string[], launch: Launch, frame: Frame): ExitOutcome;
}

/** What all parts of one command share. */
export interface Analysis {
  env: Env;
  budget: Budget;
  disk: Disk;
  recorder: Recorder;
  interpreter: Interpreter;
  git: GitAnswers;
  /** What earlier parts of the command have set with `git config`, by key in lower case. */
  gitSettings: Map<string, string>;
  /** A variable may hold something else than we think, so no test counts as certain any more. */
  guessing: boolean;
  /** Commands set by `trap`, to be run in the state that their shell ends in. */
  traps: { action: string; frame: Frame }[];
}

/** Where in a command the interpreter is. */
export interface Frame {
  analysis: Analysis;
  scope: Scope;
  input: Stream;
  /** Absent where nothing in the command reads it. */
  output?: Stream;
  depth: number;
  /** How many uncertain conditions lead here. */
  conditions: number;
  loop?: { conditions: number; jump?: "break" | "continue" };
  /** The functions being run, and what the innermost one's local variables hide. */
  call?: { names: string[]; hidden: Map<string, Value | undefined> };
}

export function nested(frame: Frame): Frame {
  if (frame.depth >= MAX_NESTING) throw tooDeep();
  return { ...frame, depth: frame.depth + 1 };
}

/** A frame whose changes to the shell's state end with it. */
export function subshell(frame: Frame): Frame {
  const call = frame.call && { names: frame.call.names, hidden: new Map() };
  return { ...frame, scope: frame.scope.fork(), loop: undefined, call };
}

/** A frame for what may or may not run. */
export function conditional(frame: Frame, scope: Scope): Frame {
  return { ...frame, scope, conditions: frame.conditions + 1 };
}

export function print({ output, analysis, conditions }: Frame, text: string): void {
  if (!output) return;
  if (conditions > 0) analysis.guessing = true;
  analysis.budget.spendOnText(text.length);
  output.text += text;
}

/** The outcome of a test on known text. */
export function decided(holds: boolean, { analysis }: Frame): ExitOutcome {
  if (analysis.guessing) return holds ? "likely" : "unlikely";
  return holds ? "true" : "false";
}
