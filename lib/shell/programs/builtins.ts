/** The builtins that change the shell's own state. */
import { resolve } from "@std/path/posix";
import { type ExitOutcome, nested } from "../interpreter/frame.ts";
import { ARGUMENTS, FOLDER_STACK } from "../interpreter/scope.ts";
import { isKnown, UNKNOWN } from "../interpreter/unknown.ts";
import { assign, lookUp, markExported, markLocal, textOf } from "../interpreter/variables.ts";
import { splitAt } from "../interpreter/words.ts";
import type { Model, Process } from "./process.ts";

export const BUILTINS: Record<string, Model> = {
  cd,
  pushd,
  popd,
  export: declare,
  declare,
  typeset: declare,
  local: declare,
  readonly: declare,
  unset(process) {
    const options = process.options();
    if (options.has("f")) return;
    for (const name of options.operands) assign(name, [], process.frame);
  },
  set({ args, frame }) {
    if (args.includes("--")) assign(ARGUMENTS, args.slice(args.indexOf("--") + 1), frame);
    else if (/^[^-+]/.test(args[0] ?? "")) assign(ARGUMENTS, args, frame);
  },
  shift({ args: [count = "1"], frame }) {
    const all = lookUp(ARGUMENTS, frame);
    assign(ARGUMENTS, all?.every(isKnown) && isKnown(count) ? all.slice(Number(count)) : [UNKNOWN], frame);
  },
  read,
  mapfile,
  readarray: mapfile,
  getopts: forgetVariables,
  let: forgetVariables,
  break: jump,
  continue: jump,
  eval: (process) => evaluate(process.args.slice(process.args[0] === "--" ? 1 : 0).join(" "), process),
  source,
  ".": source,
  trap(process) {
    const [action = "", ...signals] = process.options({ ordered: true }).operands;
    if (signals.length && action !== "-") process.frame.analysis.traps.push({ action, frame: process.frame });
  },
  ":": () => {},
  shopt: () => {},
  exit: () => {},
  return: () => {},
};

function cd(process: Process): void {
  const options = process.options({ ordered: true });
  const [path = process.launch.env.get("HOME") ?? textOf("HOME", process.frame)] = options.operands;
  if (path === "-") process.print(UNKNOWN);
  enter(path === "-" ? textOf("OLDPWD", process.frame) : path, process, options.has("P"));
}

/** The change is taken to work, as an earlier part of the command may make the folder. */
function enter(path: string, process: Process, followsLinks = false): void {
  const { scope } = process.frame;
  const folder = path.startsWith(UNKNOWN) ? UNKNOWN : process.absolute(path);
  process.frame.analysis.budget.spendOnText(folder.length);
  scope.set("OLDPWD", [scope.cwd]);
  if (!isKnown(folder)) scope.enter(UNKNOWN);
  else if (followsLinks) scope.enter(process.disk.destination(folder));
  else scope.enter(resolve("/", folder));
}

function pushd(process: Process): void {
  const { scope } = process.frame;
  const stack = [...scope.get(FOLDER_STACK) ?? []];
  process.frame.analysis.budget.spend(stack.length);
  const path = process.args.find((arg) => arg !== "--") ?? stack.pop() ?? UNKNOWN;
  scope.set(FOLDER_STACK, [...stack, scope.cwd]);
  process.print(UNKNOWN);
  const rotatesStack = /^[+-]/.test(path);
  if (path === "-") enter(textOf("OLDPWD", process.frame), process);
  else enter(rotatesStack ? UNKNOWN : path, process);
}

function popd(process: Process): void {
  const { scope } = process.frame;
  const stack = scope.get(FOLDER_STACK) ?? [];
  scope.set(FOLDER_STACK, stack.slice(0, -1));
  process.print(UNKNOWN);
  enter(process.args.length ? UNKNOWN : stack.at(-1) ?? ".", process);
}

function declare(process: Process): void {
  const { name: builtin, frame } = process;
  const options = process.options({ ordered: true });
  if (options.has("f F p")) return process.print(UNKNOWN);
  const isLocal = builtin !== "export" && builtin !== "readonly" && !options.has("g");
  for (const operand of options.operands) {
    const [, name, value] = /^(\w+)(?:=(.*))?$/s.exec(operand) ?? [];
    if (!name) continue;
    if (isLocal) markLocal(name, frame);
    if (value !== undefined) assign(name, [options.has("n i l u") ? UNKNOWN : value], frame);
    if (builtin === "export" || options.has("x")) markExported(name, frame);
  }
}

function read(process: Process): ExitOutcome {
  const { frame } = process;
  const options = process.options({ valued: "a d i n N p t u" });
  const names = options.operands.length ? options.operands : ["REPLY"];
  const hasUnknownInput = options.has("n N u") || process.input === UNKNOWN;
  const isAtEnd = process.input === "";
  const line = hasUnknownInput ? UNKNOWN : takeLine(process, options.value("d") ?? "\n");
  const separators = process.launch.env.get("IFS") ?? frame.scope.get("IFS")?.[0] ?? " \t\n";
  const fields = splitAt(separators, line).filter((field) => field || separators.trim());
  const array = options.value("a");
  if (array) frame.scope.set(array, fields);
  for (const [index, name] of array ? [] : names.entries()) {
    const value = fields.slice(index, index === names.length - 1 ? undefined : index + 1).join(separators[0]);
    frame.scope.set(name, [value || (isKnown(line) ? "" : UNKNOWN)]);
  }
  if (!isKnown(line)) frame.analysis.guessing = true;
  if (hasUnknownInput) return "unknown";
  return isAtEnd ? "false" : "true";
}

function takeLine({ frame: { input } }: Process, delimiter: string): string {
  const end = input.text.indexOf(delimiter[0] ?? "\0");
  const line = end < 0 ? input.text : input.text.slice(0, end);
  input.text = input.text.slice(line.length + 1);
  return line;
}

function mapfile(process: Process): void {
  const options = process.options({ valued: "d n O s u C c" });
  const lines = process.input.split((options.value("d") ?? "\n") || "\0").filter(Boolean);
  assign(options.operands[0] ?? "MAPFILE", options.has("n O s u") ? [UNKNOWN] : lines, process.frame);
}

function forgetVariables({ frame }: Process): ExitOutcome {
  frame.analysis.guessing = true;
  return "unknown";
}

/** Only a jump that is certain to happen skips anything. */
function jump({ name, frame: { loop, conditions, analysis } }: Process): void {
  if (loop?.conditions === conditions) loop.jump = name === "break" ? "break" : "continue";
  else analysis.guessing = true;
}

function evaluate(text: string, { frame, launch }: Process): ExitOutcome {
  if (!isKnown(text)) frame.analysis.guessing = true;
  for (const [name, value] of launch.env) frame.scope.set(name, [value]);
  return frame.analysis.interpreter.source(text, nested(frame));
}

function source(process: Process): ExitOutcome | void {
  const text = process.read(process.args[0] ?? UNKNOWN);
  if (text !== UNKNOWN) return evaluate(text, process);
  process.print(UNKNOWN);
  process.frame.analysis.guessing = true;
}
