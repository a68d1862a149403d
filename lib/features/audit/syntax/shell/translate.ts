/** A shell script as JavaScript, through unbash. */
import { type AndOr, type Case, type If, parse, type ParsedScript, type PipelineNode, type Statement } from "unbash";
import { lineFinder } from "../../../../harness/config_text.ts";
import { spend } from "../../budget.ts";
import { markLine, UNKNOWN, unknownFrom } from "../translation.ts";
import { departure, printedBy, redirected, simpleCommand } from "./commands.ts";
import { functionName, type ShellScope, variableName } from "./scope.ts";
import { comparison, test } from "./words.ts";

/** The places where a script sets a variable. Taking too many is safe, as a variable that is set has an unknown value. */
const ASSIGNED = /\b([a-z_]\w*)(?:\[[^\]\n]{0,80}\])?(?:\+|:)?=/gi;
const SET_BY_COMMAND = /\b(?:read|for|mapfile|readarray|getopts|printf -v) +([^<;|&\n]*)/g;
const PARAMETERS = "$1, $2, $3, $4, $5, $6, $7, $8, $9";

/** `undefined` for a file that unbash cannot read, which may be written for another shell. */
export function translateShell(source: string): string | undefined {
  const script = parse(source);
  if (script.errors?.length) return undefined;
  const lineAt = lineFinder(source);
  const code = source.replace(/^[ \t]*#.*/gm, "");
  const assigned = Array.from(code.matchAll(ASSIGNED), (match) => match[1]!);
  const filled = [...code.matchAll(SET_BY_COMMAND)].flatMap((match) => match[1]!.match(/(?<![\w${])[a-z_]\w*/gi) ?? []);
  const scope: ShellScope = {
    markAt: (offset) => markLine(lineAt(offset)),
    variables: new Set([...assigned, ...filled]),
    functions: new Set(script.commands.flatMap(({ command }) => command.type === "Function" ? command.name.value : [])),
    shifts: /\bshift\b|\bset --/.test(code),
    inFunction: false,
    inSubshell: false,
    stdout: "stdout",
    stderr: "stderr",
    captured,
  };
  return [
    ...[...scope.variables].map((name) => `var ${variableName(name)};`),
    ...filled.map((name) => `${variableName(name)} = ${UNKNOWN};`),
    block(script.commands, scope),
  ].join("");
}

function block(statements: readonly Statement[], scope: ShellScope): string {
  return statements.map(({ command, background, pos }) => {
    const own = background ? detached(scope) : scope;
    return scope.markAt(pos) + (command.type === "AndOr" ? chain(command, own) : statement(command, own));
  }).join("");
}

/** The scope of a command whose output and exit status are not the script's. */
function detached(scope: ShellScope): ShellScope {
  return { ...scope, inSubshell: true, stdout: "elsewhere" };
}

function statement(node: PipelineNode, scope: ShellScope): string {
  spend(1);
  switch (node.type) {
    case "Command":
      // `exec >&2` redirects all that follows it.
      if (node.name?.value === "exec" && !node.args.length) Object.assign(scope, redirected(node.redirects, scope));
      return departure(node, scope) ?? `${simpleCommand(node, scope)};`;
    case "Redirected":
      return statement(node.command, redirected(node.redirects, scope));
    case "BraceGroup":
      return `{${block(node.body.commands, scope)}}`;
    case "Subshell":
      return `{${block(node.body.commands, { ...scope, inSubshell: true })}}`;
    case "If":
      return branches(node, scope);
    case "Case":
      return cases(node, scope);
    case "While":
      return `while (${condition(node.clause.commands, scope)}) {${block(node.body.commands, scope)}}`;
    case "For":
    case "ArithmeticFor":
      return `while (${UNKNOWN}) {${block(node.body.commands, scope)}}`;
    case "Function": {
      const inner = { ...scope, inFunction: true };
      const body = node.body.type === "CompoundList" ? "" : statement(node.body, inner);
      return `var ${functionName(node.name.value)} = function (${PARAMETERS}) {${body}};`;
    }
    case "Pipeline":
    case "TestCommand":
      return `${succeeds(node, scope)};`;
    default:
      return ";";
  }
}

/** `a && b || c` runs `c` if `a && b` fails. */
function chain({ commands, operators }: AndOr, scope: ShellScope): string {
  const before = joined(commands.slice(0, -1), operators, scope);
  const negation = operators.at(-1) === "||" ? "!" : "";
  return `if (${negation}${before}) {${statement(commands.at(-1)!, scope)}}`;
}

function joined(commands: readonly PipelineNode[], operators: readonly string[], scope: ShellScope): string {
  const tests = commands.map((command) => succeeds(command, scope));
  return tests.reduce((left, right, index) => `(${left} ${operators[index - 1]} ${right})`);
}

function condition(statements: readonly Statement[], scope: ShellScope): string {
  const tests = statements.map(({ command }) =>
    command.type === "AndOr" ? joined(command.commands, command.operators, scope) : succeeds(command, scope)
  );
  return `(${tests.join(", ") || UNKNOWN})`;
}

/** An expression that runs a command, and is true where it succeeds. */
function succeeds(node: PipelineNode, scope: ShellScope): string {
  if (node.type === "TestCommand") return test(node.expression, scope);
  if (node.type === "Command" && !departure(node, scope)) return simpleCommand(node, scope);
  if (node.type !== "Pipeline") return unknownFrom([`() => {${statement(node, scope)}}`]);

  const isNegated = node.prefixes.some(({ type }) => type === "Negation");
  const last = { ...scope, inSubshell: scope.inSubshell || node.commands.length > 1 };
  const stages = node.commands.map((stage) => succeeds(stage, stage === node.commands.at(-1) ? last : detached(scope)));
  return `(${isNegated ? "!" : ""}(${stages.join(", ") || UNKNOWN}))`;
}

function branches(node: If, scope: ShellScope): string {
  const arms = [node, ...node.elif].map(({ clause, then }) =>
    `if (${scope.markAt(clause.pos)}${condition(clause.commands, scope)}) {${block(then.commands, scope)}}`
  );
  if (node.else) arms.push(`{${block(node.else.commands, scope)}}`);
  return arms.join(" else ");
}

function cases({ word, items }: Case, scope: ShellScope): string {
  return items.map(({ pattern, body }) => {
    const tests = pattern.map((each) => each.text === "*" ? "true" : comparison(word, "=", each, scope));
    return `if (${tests.join(" || ") || UNKNOWN}) {${block(body.commands, scope)}}`;
  }).join(" else ");
}

function captured(script: ParsedScript | undefined, outer: ShellScope): string {
  const scope = { ...detached(outer), stderr: "elsewhere" } as const;
  const statements = script?.commands ?? [];
  const first = statements[0]?.command;
  // What follows `||` is a fallback for a missing program.
  const pipeline = first?.type === "AndOr" && first.operators[0] === "||" ? first.commands[0] : first;
  const last = pipeline?.type === "Pipeline" ? pipeline.commands.at(-1) : pipeline;
  if (statements.length !== 1 || last?.type !== "Command") return unknownFrom([condition(statements, scope)]);
  if (last.name?.value === "pwd") return "process.cwd()";
  const printed = printedBy(last, scope);
  return printed ? `(${printed})` : unknownFrom([condition(statements, scope)]);
}
