/**
 * Word expansion. A word first becomes one pattern, in which quoted characters are escaped, and then goes through
 * the shell's remaining steps: braces, splitting, `~` and globs.
 */
import type { HereDoc, Word, WordPart } from "unbash";
import { expandBraces } from "./braces.ts";
import { type Frame, nested } from "./frame.ts";
import { expandGlob } from "./globs.ts";
import { expandParameter, type Operands } from "./parameters.ts";
import { escaped, unescaped } from "./pattern.ts";
import { readQualifiers } from "./qualifiers.ts";
import { captureOutput, runSubstitutions } from "./substitutions.ts";
import { SOME_NUMBER, UNKNOWN } from "./unknown.ts";
import { textOf } from "./variables.ts";

/** Parts two fields. No shell word can hold it. */
const BREAK = "\0";
/** Marks where quotes were: they keep an empty field, and end the reach of a `~`. */
const QUOTES = "\ufffe";

/** How the result of an expansion is treated: split into fields, left whole, or quoted. */
type Context = "fields" | "whole" | "quoted";

/** The arguments that a word becomes. Without `globs`, a pattern stays as it is and the disk is not read. */
export function expandFields(word: Word, frame: Frame, globs = true): string[] {
  const { budget } = frame.analysis;
  budget.spendOnText(word.text.length);
  if (!word.parts && !word.text.includes("~")) return [word.value];
  return expandBraces(patternOf(word, "fields", frame), budget)
    .flatMap((pattern) => pattern.split(BREAK))
    .filter(Boolean)
    .map((field) => withTilde(field, frame).replaceAll(QUOTES, ""))
    .flatMap((field) => globs ? expandGlob(field, frame.scope.cwd, frame) : unescaped(readQualifiers(field).pattern));
}

/** A word as one pattern, as in `case`. */
export function expandPattern(word: Word, frame: Frame): string {
  return withTilde(patternOf(word, "whole", frame), frame).replaceAll(QUOTES, "").replaceAll(BREAK, " ");
}

/** A word as one text, as in an assignment. */
export function expandText(word: Word, frame: Frame): string {
  return unescaped(expandPattern(word, frame));
}

export function expandHereDoc({ body, delimiter, operator }: HereDoc, frame: Frame): string {
  frame.analysis.budget.spendOnText(body.text.length);
  let text = body.text;
  if (body.parts) {
    const pattern = body.parts.map((part) => partPattern(part, "quoted", frame)).join("");
    text = unescaped(pattern).replaceAll(QUOTES, "").replaceAll(BREAK, " ");
  } else if (!delimiter?.quoted) text = text.replace(/\\(?:([$`\\])|\n)/g, "$1");
  return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
}

function patternOf(word: Word, context: Context, frame: Frame): string {
  return word.parts?.map((part) => partPattern(part, context, frame)).join("") ?? bare(word.text);
}

function bare(source: string): string {
  return source.replace(/\\./gs, (pair) => pair === "\\\n" ? "" : pair);
}

function partPattern(part: WordPart, context: Context, frame: Frame): string {
  frame.analysis.budget.spendOnText(part.text.length);
  switch (part.type) {
    case "Literal":
      return context === "quoted" ? escaped(part.value) : bare(part.text);
    case "SingleQuoted":
    case "AnsiCQuoted":
      return QUOTES + escaped(part.value);
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.map((child) => partPattern(child, "quoted", frame)).join("") ||
        (part.text.includes("@") ? "" : QUOTES);
    case "BraceExpansion":
      return part.parts
        ? `{${part.parts.map((child) => partPattern(child, context, frame)).join("")}}`
        : bare(part.text);
    case "Glob":
    case "ExtendedGlob":
      runSubstitutions(part, frame);
      return /[$`]/.test(part.text) ? UNKNOWN : part.text;
    case "SimpleExpansion":
      return resultPattern(expandParameter({ parameter: part.text.slice(1) }, operands(frame), frame), context, frame);
    case "ParameterExpansion":
      return resultPattern(expandParameter(part, operands(frame), frame), context, frame);
    case "CommandExpansion": {
      const withoutLastNewlines = captureOutput(part, frame).replace(/(?<!\n)\n+$/, "");
      return resultPattern([withoutLastNewlines.replaceAll("\0", "")], context, frame);
    }
    case "ProcessSubstitution":
      return frame.analysis.disk.planPipe(captureOutput(part, frame));
    case "ArithmeticExpansion":
      runSubstitutions(part, frame);
      return SOME_NUMBER;
  }
}

function operands(frame: Frame): Operands {
  return { text: (word) => expandText(word, nested(frame)), pattern: (word) => expandPattern(word, nested(frame)) };
}

function resultPattern(values: readonly string[], context: Context, frame: Frame): string {
  const separators = context === "fields" ? frame.scope.get("IFS")?.[0] ?? " \t\n" : "";
  return values.map((value) => {
    frame.analysis.budget.spendOnText(value.length);
    if (context === "quoted") return QUOTES + escaped(value);
    // Outside quotes the wildcards in a value are live, but its braces and `~` are not.
    return splitAt(separators, value).map((field) => field.replace(/[\\{},~()|]/g, "\\$&")).join(BREAK);
  }).join(BREAK);
}

/** `text` cut at each of the `separators`. */
export function splitAt(separators: string, text: string): string[] {
  return separators ? text.split(new RegExp(`[${separators.replace(/[\\\]^-]/g, "\\$&")}]`)) : [text];
}

/** Bash also expands the `~` in an argument that looks like an assignment, such as `of=~/file`. */
function withTilde(pattern: string, frame: Frame): string {
  return pattern.replace(/^(\w+=)?~([\w.+-]*)(?=\/|$)/, (_, name = "", user: string) => {
    const variable = tildeVariable(user, frame);
    return name + (variable ? escaped(textOf(variable, frame)) : UNKNOWN);
  });
}

/** The variable that holds the folder of `~user`. Another user's home is unknown. */
function tildeVariable(user: string, frame: Frame): string | undefined {
  if (user === "" || user === textOf("USER", frame)) return "HOME";
  if (user === "+") return "PWD";
  if (user === "-") return "OLDPWD";
}
