/** A config file as a value that remembers its lines. */
import {
  getNodeValue,
  type Node,
  type ParseError,
  type ParseOptions,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { messageOf } from "../base/errors.ts";
import { oneLine } from "../base/text.ts";
import { lineOfTomlError, tomlTable } from "../base/toml.ts";

export type ConfigFormat = "json" | "toml";

export type KeyPath = readonly (string | number)[];

export interface ConfigText {
  format: ConfigFormat;
  /** `undefined` if the text is blank, or has a worse `syntaxError` than a comment or a trailing comma. */
  value: unknown;
  syntaxError?: { line: number; reason: string };
  hasByteOrderMark?: boolean;
  /** The keys that a JSON object has more than once. */
  repeated?: KeyPath[];
  /** The line of the value at `path`, or of the nearest one above it that exists. */
  lineOf(path: KeyPath): number;
}

/** Values deeper than this, or under a longer key, are given the line of one above them. */
const PATH_LIMIT = 8;
const KEY_LIMIT = 100;

export function parseConfig(text: string, format: ConfigFormat, acceptsComments = false): ConfigText {
  const body = text.replace(/^\ufeff/, "");
  try {
    return format === "toml" ? readToml(body) : { ...readJson(body, acceptsComments), hasByteOrderMark: body !== text };
  } catch (error) {
    // The TOML parser throws with a line; either parser overflows the stack on endless nesting.
    const reason = `it is not valid ${format.toUpperCase()} (${oneLine(messageOf(error).split("\n")[0] ?? "")})`;
    const line = lineOfTomlError(error) ?? 1;
    return { format, value: undefined, syntaxError: { line, reason }, lineOf: () => line };
  }
}

/** Gives the line, counted from 1, of any offset in `text`. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks = Array.from(text.matchAll(/\n/g), (match) => match.index);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (breaks[middle]! < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

function readJson(text: string, acceptsComments: boolean): ConfigText {
  const read = (options: ParseOptions) => {
    const errors: ParseError[] = [];
    return { tree: parseTree(text, errors, { ...options, allowEmptyContent: true }), error: errors[0] };
  };
  const strict = read({ disallowComments: !acceptsComments });
  const lenient = read({ allowTrailingComma: true });
  const tree = lenient.error ? undefined : lenient.tree;
  const lineAt = lineFinder(text);
  const cause = strict.error && describeError(text, strict.error);
  return {
    format: "json",
    value: tree && getNodeValue(tree),
    syntaxError: cause && { line: lineAt(cause.offset), reason: `it is not valid JSON (${cause.problem})` },
    ...indexJson(tree, lineAt),
  };
}

function indexJson(
  tree: Node | undefined,
  lineAt: (offset: number) => number,
): Pick<ConfigText, "repeated" | "lineOf"> {
  const lines = new Map<string, number>();
  const repeated: KeyPath[] = [];
  const visit = (node: Node, path: KeyPath): void => {
    lines.set(String(path), lineAt(node.offset));
    if (path.length >= PATH_LIMIT) return;
    if (node.type === "array") return node.children?.forEach((item, index) => visit(item, [...path, index]));
    const keys = new Set<string>();
    for (const [key, value] of (node.children ?? []).map(({ children = [] }) => children)) {
      const own = [...path, key!.value.slice(0, KEY_LIMIT)];
      if (keys.has(key!.value)) repeated.push(own);
      keys.add(key!.value);
      visit(value!, own);
    }
  };
  if (tree) visit(tree, []);
  return { repeated, lineOf: lookupIn(lines) };
}

function describeError(text: string, { error, offset }: ParseError): { offset: number; problem: string } {
  const code = printParseErrorCode(error);
  const before = text.slice(0, offset).trimEnd();
  if (code === "InvalidCommentToken") return { offset, problem: "a comment" };
  if (before.endsWith(",") && /[}\]]/.test(text[offset] ?? "")) {
    return { offset: before.length - 1, problem: "a trailing comma" };
  }
  return { offset, problem: code.replace(/\B[A-Z]/g, " $&").toLowerCase() };
}

/** The parser keeps no positions, so they are taken from the `[[table]]` headers and `key =` lines. */
function readToml(text: string): ConfigText {
  const value = tomlTable(text);
  const lines = new Map<string, number>();
  const lastIndexes = new Map<string, number>();
  const mark = (path: KeyPath, line: number) => lines.set(String(path), lines.get(String(path)) ?? line);
  let table: KeyPath = [];
  for (const [index, row] of text.split("\n").entries()) {
    const [, opening, name] = /^(\[{0,2})([\w.-]{1,200})[\]=]/.exec(row.replace(/["' \t]/g, "")) ?? [];
    if (!name) continue;
    let path = opening ? [] : table;
    for (const [position, key] of name.split(".").entries()) {
      path = [...path, key];
      mark(path, index + 1);
      const startsEntry = opening === "[[" && position === name.split(".").length - 1;
      if (startsEntry) lastIndexes.set(String(path), (lastIndexes.get(String(path)) ?? -1) + 1);
      const entry = lastIndexes.get(String(path));
      if (entry !== undefined) path = [...path, entry];
      mark(path, index + 1);
    }
    if (opening) table = path;
  }
  return { format: "toml", value, lineOf: lookupIn(lines) };
}

function lookupIn(lines: Map<string, number>): ConfigText["lineOf"] {
  const lineOf = (path: KeyPath): number => lines.get(String(path)) ?? (path.length ? lineOf(path.slice(0, -1)) : 1);
  return lineOf;
}
