/** A shell script's words and tests as JavaScript expressions. */
import type { TestExpression, Word, WordPart } from "unbash";
import { spend } from "../../budget.ts";
import { stringLiteral, UNKNOWN, unknownFrom } from "../translation.ts";
import { HOLE, jsonText } from "./json.ts";
import { type ShellScope, variableName } from "./scope.ts";

/** A word, or the body of a here-document. */
export type ShellText = Pick<Word, "parts" | "text" | "pos"> & { value?: string };

/** A run of fixed text, or an expansion. */
type Segment = string | WordPart;

const COMPARISONS = new Map(
  Object.entries({ "=": "===", "==": "===", "-eq": "==", "!=": "!==", "-ne": "!=", "-gt": ">", "-lt": "<" }),
);

export function word(text: ShellText | undefined, scope: ShellScope): string {
  if (!text) return UNKNOWN;
  spend(10 + text.text.length);
  const parts = segmentsOf(text).map((each) => typeof each === "string" ? stringLiteral(each) : expansion(each, scope));
  const plain = parts.length > 1 ? `(${parts.join(" + ")})` : parts[0] ?? '""';
  return jsonText(templateOf(text), (offset) => scope.markAt(text.pos + offset), parts) ?? plain;
}

/** A word's text with a hole for each expansion. */
export function templateOf(text: ShellText): string {
  return segmentsOf(text).map((each) => typeof each === "string" ? each : HOLE).join("");
}

/** A word that may be an exit status or a count, which the rules want as a number. */
export function status(text: Word | undefined, scope: ShellScope): string {
  return text && /^\d+$/.test(text.value) ? String(Number(text.value)) : word(text, scope);
}

export function test(node: TestExpression, scope: ShellScope): string {
  switch (node.type) {
    case "TestUnary":
      return unaryTest(node.operator, node.operand, scope);
    case "TestBinary":
      return comparison(node.left, node.operator, node.right, scope);
    case "TestLogical":
      return `(${node.operands.map((operand) => test(operand, scope)).join(` ${node.operator} `)})`;
    case "TestNot":
      return `(${"!".repeat(node.negations.length)}${test(node.operand, scope)})`;
    case "TestGroup":
      return test(node.expression, scope);
  }
}

/** The test that the operands of `[` or `test` spell. */
export function bracketTest(operands: Word[], scope: ShellScope): string {
  const [first, second, third] = operands;
  if (first?.value === "!") return `(!${bracketTest(operands.slice(1), scope)})`;
  if (operands.length === 2) return unaryTest(first!.value, second!, scope);
  if (operands.length === 3) return comparison(first!, second!.value, third!, scope);
  return `(!!${unknownFrom(operands.map((operand) => `!${word(operand, scope)}`))})`;
}

export function comparison(left: Word, operator: string, right: Word, scope: ShellScope): string {
  const operands = [left, right].map((side) => operator.startsWith("-") ? status(side, scope) : word(side, scope));
  const isPattern = right.parts?.some(({ type }) => type.endsWith("Glob")) || /[*?]/.test(right.text);
  const known = COMPARISONS.get(operator);
  return known && !isPattern ? `(${operands.join(` ${known} `)})` : `(${operands[0]}).match(${operands[1]})`;
}

function unaryTest(operator: string, operand: Word, scope: ShellScope): string {
  const value = word(operand, scope);
  if (operator === "-z") return `(!${value})`;
  return operator === "-n" ? `(!!${value})` : `existsSync(${value})`;
}

function segmentsOf({ parts, value, text }: ShellText): Segment[] {
  return parts ? parts.flatMap(segmentsOfPart) : [value ?? text];
}

function segmentsOfPart(part: WordPart): Segment[] {
  if (part.type === "DoubleQuoted") return part.parts.flatMap(segmentsOfPart);
  return ["value" in part ? part.value : part];
}

function expansion(part: WordPart, scope: ShellScope): string {
  if (part.type === "SimpleExpansion") return variable(part.text.slice(1), scope);
  if (part.type === "CommandExpansion") return scope.captured(part.script, scope);
  if (part.type !== "ParameterExpansion" || part.prefix || part.index) return UNKNOWN;
  const value = variable(part.parameter, scope);
  const { operation } = part;
  if (!operation) return value;
  if (operation.type !== "Default" || operation.operator.endsWith("?")) return unknownFrom([value]);
  return `(${value} ${operation.operator.endsWith("+") ? "&&" : "||"} ${word(operation.operand, scope)})`;
}

function variable(name: string, scope: ShellScope): string {
  if (/^[1-9]$/.test(name)) {
    if (scope.shifts) return `process.argv[${UNKNOWN}]`;
    return scope.inFunction ? `$${name}` : `(process.argv[${Number(name) + 1}] ?? "")`;
  }
  if (name === "#" && !scope.shifts && !scope.inFunction) return "process.argv.slice(2).length";
  if (name === "PWD") return "process.cwd()";
  if (!/^[a-z_]\w*$/i.test(name)) return UNKNOWN;
  return scope.variables.has(name) ? variableName(name) : `process.env.${name}`;
}
