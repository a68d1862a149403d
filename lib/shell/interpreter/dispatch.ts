import { basename } from "@std/path/posix";
import type { Function as FunctionNode } from "unbash";
import type { Run } from "../effects.ts";
import { Process } from "../programs/process.ts";
import { runOther } from "../programs/scripts.ts";
import { builtinOf, modelOf } from "../programs/table.ts";
import { type ExitOutcome, type Frame, type Launch, print } from "./frame.ts";
import { ARGUMENTS, type Value } from "./scope.ts";
import { ifKnown, isKnown, legible, UNKNOWN } from "./unknown.ts";
import { markLocal } from "./variables.ts";

/** A function that calls itself does nothing new after a few rounds. */
const MAX_RECURSION = 3;

/** Runs expanded words as a function, a builtin or a program. */
export function runProgram([word = "", ...args]: string[], launch: Launch, frame: Frame): ExitOutcome {
  // zsh reads `=rm` as the path of `rm`.
  const name = word.replace(/^=(?=\w)/, "");
  const { recorder, budget, disk } = frame.analysis;
  budget.spend(args.length + launch.env.size);
  const definition = launch.finds === "functions" ? frame.scope.findFunction(name) : undefined;
  if (definition) return callFunction(definition, args, launch, frame);

  const program = programName(name);
  if (!isKnown(program)) {
    recorder.effects.mayDestroy = true;
    print(frame, UNKNOWN);
    return "likely";
  }
  const env = launch.env.size ? Object.fromEntries([...launch.env].filter(([, value]) => isKnown(value))) : {};
  const run: Run = { program, args: args.map(ifKnown), cwd: ifKnown(launch.cwd), env };
  if (frame.input.text && frame.input.text !== UNKNOWN) {
    budget.spendOnText(frame.input.text.length);
    run.input = legible(frame.input.text);
  }
  const pipes = disk.pipesAmong(args).filter((text) => text !== UNKNOWN);
  for (const text of pipes) budget.spendOnText(text.length);
  if (pipes.length > 0) run.pipes = pipes.map(legible);
  if (frame.input.source) run.inputSource = frame.input.source;
  if (frame.output) run.isCaptured = true;
  recorder.run(run);

  const process = new Process(name, args, launch, frame);
  const builtin = launch.finds && builtinOf(name);
  const outcome = (builtin ?? modelOf(program) ?? runOther)(process);
  if (process.mayWrap) run.mayWrap = true;
  if (!builtin && !process.hasPrinted) print(frame, UNKNOWN);
  return outcome ?? "likely";
}

/** A disk that ignores case, as that of macOS does, runs `rm` for `RM`. */
function programName(name: string): string {
  const program = basename(name);
  const isOnPath = program === name;
  return isOnPath && !modelOf(program) && modelOf(program.toLowerCase()) ? program.toLowerCase() : program;
}

function callFunction({ name, body }: FunctionNode, args: string[], { env }: Launch, outer: Frame): ExitOutcome {
  const names = outer.call?.names ?? [];
  if (names.filter((active) => active === name.value).length >= MAX_RECURSION) {
    outer.analysis.recorder.effects.mayDestroy = true;
    print(outer, UNKNOWN);
    return "unknown";
  }
  const hidden = new Map<string, Value | undefined>();
  const frame = { ...outer, loop: undefined, call: { names: [...names, name.value], hidden } };
  const setLocal = (variable: string, value: Value) => {
    markLocal(variable, frame);
    frame.scope.set(variable, value);
  };
  setLocal(ARGUMENTS, args);
  for (const [variable, value] of env) if (frame.scope.get(variable)?.[0] !== value) setLocal(variable, [value]);
  const outcome = frame.analysis.interpreter.node(body, frame);
  for (const [variable, value] of hidden) frame.scope.set(variable, value ?? [UNKNOWN]);
  // An early `return` may have given another outcome than the last command.
  return outcome === "likely" ? outcome : "unknown";
}
