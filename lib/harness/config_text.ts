/** A config file as a value that remembers its lines. */
import { parse as parseToml } from "@std/toml";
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
import { dig } from "./payload.ts";

export type ConfigFormat = "json" | "toml";

export type KeyPath = readonly (string | number)[];

export interface ConfigText {
  format: ConfigFormat;
  /** `undefined` if the text is blank, or has a worse `syntaxError` than a comment or a trailing comma. */
  value: unknown;
  syntaxError?: { line: number; reason: string };
  /** The line of the value at `path`, or of the nearest one above it that exists. */
  lineOf(path: KeyPath): number;
}

/** Values deeper than this, or under a longer key, are given the line of one above them. */
const PATH_LIMIT = 8;
const KEY_LIMIT = 100;

export function parseConfig(text: string, format: ConfigFormat, acceptsComments = false): ConfigText {
  const body = text.replace(/^\ufeff/, "");
  try {
    return format === "toml" ? readToml(body) : readJson(body, acceptsComments);
  } catch (error) {
    // The TOML parser throws with a line; either parser overflows the stack on endless nesting.
    const reason = `it is not valid ${format.toUpperCase()} (${oneLine(messageOf(error).split("\n")[0] ?? "")})`;
    const line = Number(dig(error, "line")) || 1;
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
  const { error } = read({ disallowComments: !acceptsComments });
  const { tree, error: fatal } = read({ allowTrailingComma: true });
  const lineAt = lineFinder(text);
  const cause = error && describeError(text, error);
  const lines = new Map<string, number>();
  const index = (node: Node, path: KeyPath) => {
    lines.set(JSON.stringify(path), lineAt(node.offset));
    for (const [position, child] of path.length < PATH_LIMIT ? node.children?.entries() ?? [] : []) {
      const [key, value] = node.type === "object" ? child.children ?? [] : [];
      index(value ?? child, [...path, key?.value.slice(0, KEY_LIMIT) ?? position]);
    }
  };
  if (tree && !fatal) index(tree, []);
  const lineOf = (path: KeyPath): number =>
    lines.get(JSON.stringify(path)) ?? (path.length ? lineOf(path.slice(0, -1)) : 1);
  return {
    format: "json",
    value: tree && !fatal ? getNodeValue(tree) : undefined,
    syntaxError: cause && { line: lineAt(cause.offset), reason: `it is not valid JSON (${cause.problem})` },
    lineOf,
  };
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

/** The parser keeps no positions, so a path is followed through the `[[table]]` headers and `key =` lines. */
function readToml(text: string): ConfigText {
  const rows = text.split("\n").map((row) => row.replace(/["' \t\r]/g, ""));
  const lineOf = (path: KeyPath): number => {
    const keys: string[] = [];
    let row = 0;
    const seek = (from: number, ...starts: string[]) => {
      for (let index = from; index < rows.length; index++) {
        if (starts.some((start) => rows[index]!.startsWith(start))) return index;
      }
      return row;
    };
    for (const step of path) {
      if (typeof step === "string") keys.push(step);
      const table = keys.join(".");
      if (typeof step === "string") row = seek(row, `${step}=`, `[${table}]`, `[[${table}]]`);
      else for (let skipped = 0; skipped < step; skipped++) row = seek(row + 1, `[[${table}]]`);
    }
    return row + 1;
  };
  return { format: "toml", value: parseToml(text), lineOf };
}
