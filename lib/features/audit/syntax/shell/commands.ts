/** A simple command as JavaScript. */
import type { Assignment, Command, Redirection, Word } from "unbash";
import { stringLiteral, UNKNOWN, unknownFrom } from "../translation.ts";
import { HOLE, jsonText } from "./json.ts";
import { functionName, type ShellScope, type Sink, variableName } from "./scope.ts";
import { bracketTest, status, templateOf, word } from "./words.ts";

/** Programs that write nothing on stderr when all goes well. Any other may be what gives a refusal its reason. */
const QUIET = new Set(
  `: true false set shopt trap cd read export local declare readonly unset shift command type which cat jq grep egrep
  sed awk cut tr head tail wc sort date basename dirname mkdir touch rm mv cp break continue`.split(/\s+/),
);
const INTERPRETER = /^(?:exec|node|bun|tsx|npx|uv|python[\d.]*|(?:ba|z)?sh|\$\{?(?:PY|NODE)\w*\}?)$/;

/** The function that stands for starting another script whose output goes to the harness. */
export const LAUNCH = "$launch";

export function wordsOf({ args }: Command): Word[] {
  return args.filter((argument) => argument.type === "Word");
}

/** The scope of a command that has these redirections. */
export function redirected(redirects: readonly Redirection[], outer: ShellScope): ShellScope {
  const scope = { ...outer };
  for (const redirect of redirects) {
    if (redirect.type !== "Redirect" || !redirect.operator.includes(">")) continue;
    const sink = sinkOf(redirect.operator, redirect.target?.value, scope);
    const descriptor = redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : 1;
    if (descriptor === 1) scope.stdout = sink;
    if (descriptor === 2 || redirect.operator.startsWith("&")) scope.stderr = sink;
  }
  return scope;
}

function sinkOf(operator: string, target: string | undefined, scope: ShellScope): Sink {
  if (target === "/dev/stderr" || operator === ">&" && target === "2") return scope.stderr;
  if (target === "/dev/stdout" || operator === ">&" && target === "1") return scope.stdout;
  return "elsewhere";
}

/** The statement for a command that leaves a script or a function. */
export function departure(command: Command, scope: ShellScope): string | undefined {
  const name = command.name?.value;
  const [code] = wordsOf(command);
  if (name === "exit" && !scope.inSubshell) return `process.exit(${status(code, scope)});`;
  return name === "return" && scope.inFunction ? `return ${UNKNOWN};` : undefined;
}

/** An expression that does what the command does, and is true where it succeeds. */
export function simpleCommand(command: Command, outer: ShellScope): string {
  const scope = redirected(command.redirects, outer);
  const assignments = [...command.prefix, ...command.args].filter((part) => part.type === "Assignment");
  const steps = [
    ...assignments.map((each) => assign(each, scope)),
    ...filesWritten(command, scope),
    command.name ? invoke(command, command.name, scope) : UNKNOWN,
  ];
  return `(${steps.join(", ")})`;
}

/** What a command prints, for the few commands that print what they are told to. */
export function printedBy(command: Command, scope: ShellScope): string | undefined {
  const operands = wordsOf(command);
  const values = () => operands.map((operand) => word(operand, scope));
  switch (command.name?.value) {
    case "echo": {
      const texts = operands.filter(({ text }) => !/^-[neE]+$/.test(text));
      return texts.map((text) => word(text, scope)).join(' + " " + ') || '""';
    }
    case "printf":
      return operands[0] && operands[0].value !== "-v" ? formatted(operands[0], values(), scope) : undefined;
    case "cat": {
      const document = command.redirects.findLast((redirect) => redirect.type === "HereDoc");
      return document && word(document.body, scope);
    }
    case "jq":
      return filtered(operands, values(), scope);
  }
}

function formatted(format: Word, [plain = UNKNOWN, ...inputs]: string[], scope: ShellScope): string {
  const template = templateOf(format).replace(/\\n$/, "");
  if (template === "%s") return inputs[0] ?? '""';
  const json = jsonText(template.replace(/%[sdb]/g, () => HOLE), () => scope.markAt(format.pos), inputs);
  return json ?? [plain, ...inputs].join(" + ");
}

function filtered(operands: Word[], inputs: string[], scope: ShellScope): string | undefined {
  const filter = operands.at(-1);
  if (!filter) return undefined;
  if (operands.some(({ value }) => /^\.hook_event_name\b/.test(value))) return `${UNKNOWN}.hook_event_name`;
  return jsonText(templateOf(filter), (offset) => scope.markAt(filter.pos + offset), inputs.slice(0, -1));
}

function assign({ name, value, append, index }: Assignment, scope: ShellScope): string {
  const given = value.type === "Word" ? status(value, scope) : UNKNOWN;
  return `${variableName(name)} = ${append || index ? unknownFrom([given]) : given}`;
}

function filesWritten({ redirects }: Command, scope: ShellScope): string[] {
  return redirects.flatMap((redirect) => {
    if (redirect.type !== "Redirect" || redirect.target?.value.startsWith("/dev/")) return [];
    if (redirect.operator === ">>") return [`appendFile(${word(redirect.target, scope)})`];
    return redirect.operator === ">" ? [`writeFile(${word(redirect.target, scope)})`] : [];
  });
}

function invoke(command: Command, program: Word, scope: ShellScope): string {
  const name = program.value;
  const operands = wordsOf(command);
  if (name === "[") return bracketTest(operands.slice(0, -1), scope);
  if (name === "test") return bracketTest(operands, scope);

  const printed = printedBy(command, scope);
  if (printed) return print(printed, scope.stdout);
  const values = operands.map((operand) => operand.value === "$@" ? `...${UNKNOWN}` : status(operand, scope));
  if (scope.functions.has(name) && scope.stdout === "stdout") return `${functionName(name)}(${values.join(", ")})`;

  const inputs = command.redirects.flatMap((redirect) => {
    if (redirect.type === "HereDoc") return [stringLiteral(redirect.body.text)];
    return redirect.type === "HereString" ? [word(redirect.target, scope)] : [];
  });
  const isLaunch = scope.stdout === "stdout" && INTERPRETER.test(name);
  const callee = isLaunch ? LAUNCH : `$program[${word(program, scope)}]`;
  const result = `${callee}(${[...values, ...inputs].join(", ")})`;
  const mayExplain = scope.stdout === "stderr" || scope.stderr === "stderr" && !QUIET.has(name);
  return mayExplain ? print(result, "stderr") : result;
}

function print(value: string, sink: Sink): string {
  if (sink === "elsewhere") return unknownFrom([value]);
  return `console.${sink === "stdout" ? "log" : "error"}(${value})`;
}
