import type { ParameterDefaultOperation, ParameterExpansionPart, ParameterOperation, Word } from "unbash";
import type { Frame } from "./frame.ts";
import { matcher } from "./pattern.ts";
import type { Value } from "./scope.ts";
import { isKnown, UNKNOWN } from "./unknown.ts";
import { assign, lookUp, namesFolder, textOf } from "./variables.ts";

/** Expands the words inside a `${...}`. */
export interface Operands {
  text(word: Word): string;
  pattern(word: Word): string;
}

type Parameter = Pick<ParameterExpansionPart, "parameter"> & Partial<ParameterExpansionPart>;

/** The value of `$name` or `${...}`: one text, or one for each element of `$@` and `${name[@]}`. */
export function expandParameter(part: Parameter, operands: Operands, frame: Frame): Value {
  const { parameter, prefix, operation } = part;
  const index = part.index && operands.text(part.index);
  const name = prefix === "!" && index === undefined ? textOf(parameter, frame) : parameter;
  const selector = index ?? (name === "@" || name === "*" ? name : "0");
  const isList = selector === "@" || selector === "*";
  const stored = prefix === "!" && index !== undefined ? undefined : lookUp(name, frame);
  const value = isList ? stored : stored && element(stored, selector);
  frame.analysis.budget.spend(value?.length);

  let result = value ?? [UNKNOWN];
  if (prefix === "#") {
    return [result.every(isKnown) ? String(isList ? result.length : result[0]?.length ?? 0) : UNKNOWN];
  }
  if (operation?.type === "Default") result = withDefault(name, value, operation, operands, frame);
  else if (operation?.type === "Slice" && isList) {
    result = slice(name === "@" ? ["", ...result] : result, operation, operands) ?? [UNKNOWN];
  } else if (operation) result = result.map(transformer(operation, operands, frame));
  return selector === "@" ? result : [result.join(" ")];
}

function element(value: Value, index: string): Value | undefined {
  if (!/^-?\d+$/.test(index) || (index !== "0" && !value.every(isKnown))) return undefined;
  const found = value.at(Number(index));
  return found === undefined ? [] : [found];
}

function withDefault(
  name: string,
  value: Value | undefined,
  { operator, operand }: ParameterDefaultOperation,
  operands: Operands,
  frame: Frame,
): Value {
  const present = value ?? (namesFolder(name) ? [] : [UNKNOWN]);
  const isMissing = operator.startsWith(":") ? present.join("") === "" : present.length === 0;
  const isCertain = present.join("") !== UNKNOWN;
  const usesOperand = operator.endsWith("+") ? !isMissing : isMissing;
  if (isCertain && !usesOperand) return present;
  const fallback = operands.text(operand);
  if (!isCertain || operator.endsWith("?")) return [UNKNOWN];
  if (operator.endsWith("=")) assign(name, [fallback], frame);
  return [fallback];
}

function transformer(operation: ParameterOperation, operands: Operands, frame: Frame): (text: string) => string {
  const byPattern = (word: Word, change: (text: string, matches: (text: string) => boolean) => string) => {
    const pattern = operands.pattern(word);
    const matches = matcher(pattern, frame.analysis.budget);
    return (text: string) => isKnown(text + pattern) ? change(text, matches) : UNKNOWN;
  };
  switch (operation.type) {
    case "Remove":
      return byPattern(operation.operand, (text, matches) => trimmed(text, operation.operator, matches));
    case "Replace": {
      const replacement = operands.text(operation.replacement);
      return byPattern(operation.pattern, (text, matches) => replaced(text, operation.operator, matches, replacement));
    }
    case "Slice":
      return (text) => slice(isKnown(text) ? text : undefined, operation, operands) ?? UNKNOWN;
    case "CaseModification":
      return (text) => {
        const end = operation.operator.length === 2 ? text.length : 1;
        const start = text.slice(0, end);
        return (operation.operator.startsWith("^") ? start.toUpperCase() : start.toLowerCase()) + text.slice(end);
      };
    default:
      return () => UNKNOWN;
  }
}

function trimmed(text: string, operator: string, matches: (text: string) => boolean): string {
  for (let step = 0; step <= text.length; step++) {
    const length = operator.length === 2 ? text.length - step : step;
    if (operator.startsWith("#")) {
      if (matches(text.slice(0, length))) return text.slice(length);
    } else if (matches(text.slice(text.length - length))) return text.slice(0, text.length - length);
  }
  return text;
}

function replaced(text: string, operator: string, matches: (text: string) => boolean, replacement: string): string {
  if (operator === "/#" || operator === "/%") {
    const rest = trimmed(text, operator === "/#" ? "##" : "%%", matches);
    if (rest === text && !matches("")) return text;
    return operator === "/#" ? replacement + rest : rest + replacement;
  }
  let result = "";
  for (let rest = text; rest;) {
    const after = trimmed(rest, "##", matches);
    if (after !== rest && operator === "/") return result + replacement + after;
    result += after === rest ? rest[0] : replacement;
    rest = after === rest ? rest.slice(1) : after;
  }
  return result;
}

function slice<T extends { slice(start: number, end?: number): T }>(
  whole: T | undefined,
  { offset, length }: { offset: Word; length: Word | undefined },
  operands: Operands,
): T | undefined {
  const [start, count] = [Number(operands.text(offset)), length ? Number(operands.text(length)) : Infinity];
  return Number.isNaN(start + count) ? undefined : whole?.slice(start).slice(0, count);
}
