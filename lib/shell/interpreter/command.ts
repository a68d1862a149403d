import { basename } from "@std/path/posix";
import type { Assignment, Command, Redirection } from "unbash";
import { builtinOf, modelOf } from "../programs/table.ts";
import { mayStartCommand } from "../programs/unknown_wrappers.ts";
import { runProgram } from "./dispatch.ts";
import type { ExitOutcome, Frame } from "./frame.ts";
import { withRedirects } from "./redirects.ts";
import type { Value } from "./scope.ts";
import { UNKNOWN } from "./unknown.ts";
import { assign, exportedVariables, lookUp, markLocal } from "./variables.ts";
import { expandFields, expandText } from "./words.ts";

/** A simple command: assignments, words and redirections. */
export function runCommand(command: Command, frame: Frame): ExitOutcome {
  const { listings } = frame.analysis.recorder;
  const listedBefore = listings.length;
  const words = expandWords(command, frame);
  const assignments = command.prefix.filter((node) => node.type === "Assignment");
  if (words.length === 0) {
    for (const assignment of assignments) assign(assignment.name, valueOf(assignment, frame), frame);
    return withRedirects(command.redirects, frame, () => "likely");
  }

  const env = exportedVariables(frame);
  const temporary = assignments.length ? { ...frame, scope: frame.scope.fork() } : frame;
  for (const assignment of assignments) {
    const value = valueOf(assignment, temporary);
    temporary.scope.set(assignment.name, value);
    env.set(assignment.name, value.join(" "));
  }
  const launch = { cwd: frame.scope.cwd, env, finds: "functions" } as const;
  const outcome = withRedirects(withForcedTargets(command), frame, (inner) => runProgram(words, launch, inner));
  // A listing that was neither passed on nor stored has nothing to do with later deletes.
  if (!frame.output && !builtinOf(words[0]!)) listings.length = listedBefore;
  return outcome;
}

/** zsh reads `>! file` as "overwrite the file", where the parser sees a file named `!` and an argument. */
function withForcedTargets({ redirects, args }: Command): Redirection[] {
  return redirects.map((redirect) => {
    if (redirect.type !== "Redirect" || redirect.target?.text !== "!") return redirect;
    const target = args.find(({ pos }) => pos >= redirect.end);
    return target?.type === "Word" ? { ...redirect, target } : redirect;
  });
}

function expandWords({ name, args }: Command, frame: Frame): string[] {
  const words = name ? expandFields(name, frame) : [];
  const [first] = words;
  const usesPaths = first === undefined || !!modelOf(basename(first)) || !!builtinOf(first) ||
    !!frame.scope.findFunction(first) || args.some(({ text }) => mayStartCommand(text));
  for (const arg of args) {
    const fields = arg.type === "Word" ? expandFields(arg, frame, usesPaths) : [declaration(arg, first, frame)];
    for (const field of fields) words.push(field);
  }
  return words;
}

/** The argument of `export` and its kin. An array does not fit into one, so it is assigned here. */
function declaration(assignment: Assignment, builtin: string | undefined, frame: Frame): string {
  const value = valueOf(assignment, frame);
  if (assignment.value.type === "Word" && value.length === 1) return `${assignment.name}=${value[0]}`;
  if (builtin !== "export" && builtin !== "readonly") markLocal(assignment.name, frame);
  assign(assignment.name, value, frame);
  return assignment.name;
}

function valueOf({ name, value, append, index }: Assignment, frame: Frame): Value {
  const before = append || index ? lookUp(name, frame) ?? [] : [];
  frame.analysis.budget.spend(before.length);
  if (value.type === "ArrayValue") {
    const elements = value.elements.flatMap((word) => expandFields(word, frame));
    return value.elements.some(({ text }) => text.startsWith("[")) ? [UNKNOWN] : [...before, ...elements];
  }
  const text = expandText(value, frame);
  const position = index ? Number(expandText(index, frame)) : 0;
  if (!Number.isInteger(position) || position < 0 || position > before.length) return [UNKNOWN];
  const start = append ? before[position] ?? (lookUp(name, frame) ? "" : UNKNOWN) : "";
  return [...before.slice(0, position), start + text, ...before.slice(position + 1)];
}
