/** Edits of JSON text by offset, so that every byte outside the edit stays. Removing undoes adding exactly. */
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { ConfigError, lineEnding } from "./file.ts";

export type JsonPath = (string | number)[];

/** A JSON file of a harness. None of them accepts a trailing comma. */
export interface JsonFile {
  path: string;
  allowsComments: boolean;
}

export const EMPTY_JSON = "{}\n";

/** The object in a file; a blank or absent one is empty. Throws an error that names the line and column. */
export function parseJson({ path, allowsComments }: JsonFile, text = ""): Record<string, unknown> {
  if (!text.trim()) return {};
  const errors: ParseError[] = [];
  const root = parseTree(withoutBom(text), errors, { disallowComments: !allowsComments });
  if (errors[0]) {
    const code = printParseErrorCode(errors[0].error);
    const why = code === "InvalidCommentToken"
      ? "a comment, which makes the harness ignore the whole file"
      : code.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();
    throw new ConfigError(`${path}, ${placeOf(text, errors[0].offset)}: not valid JSON (${why})`);
  }
  if (root?.type !== "object") throw new ConfigError(`${path}, line 1: expected a JSON object`);
  return getNodeValue(root);
}

/** Appends to the array at `at`, making it and the objects above it if need be. */
export function appendJson(file: string, text: string, at: JsonPath, item: unknown): string {
  let node = treeOf(text);
  for (const [depth, key] of at.entries()) {
    expectType(file, text, node, "object");
    const child = propertyOf(node, key)?.children?.[1];
    if (!child) {
      const value = at.slice(depth + 1).reduceRight<unknown>((inner, name) => ({ [name]: inner }), [item]);
      return addMember(text, node, value, `${JSON.stringify(key)}: `);
    }
    node = child;
  }
  expectType(file, text, node, "array");
  return addMember(text, node, item, "");
}

export function replaceJson(text: string, at: JsonPath, value: unknown): string {
  const node = nodeAt(text, at);
  return splice(text, node.offset, endOf(node), render(text, value, indentAt(text, node.offset)));
}

/** Removes an item or a property with its comma. Comments around it stay. */
export function removeJson(text: string, at: JsonPath): string {
  const value = nodeAt(text, at);
  const member = value.parent!.type === "property" ? value.parent! : value;
  const parent = member.parent!;
  const siblings = parent.children!;
  const previous = siblings[siblings.indexOf(member) - 1];
  const before = text.slice(0, member.offset).trimEnd();
  const after = text.slice(endOf(member));
  if (siblings.length === 1 && before.length === parent.offset + 1 && /^\s*[\]}]/.test(after)) {
    return before + after.trimStart();
  }
  // The line break in front can go only if no line comment would then swallow what follows.
  const start = /^\s*,?[ \t]*\r?\n/.test(after) || /[,[{]$/.test(before) ? before.length : member.offset;
  const cut = (from: string) => splice(from, start, endOf(member), "");
  if (siblings.length === 1) return cut(text);
  const isLast = member === siblings.at(-1);
  const comma = commaAfter(text, isLast ? previous! : member);
  return isLast ? splice(cut(text), comma, comma + 1, "") : cut(splice(text, comma, comma + 1, ""));
}

function addMember(text: string, parent: Node, value: unknown, label: string): string {
  const eol = lineEnding(text);
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const end = text.slice(0, close).trimEnd().length;
  const isOwnLine = last !== undefined && text.slice(parent.offset, last.offset).includes("\n");
  if (last && !isOwnLine) return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);
  const outer = indentAt(text, parent.offset);
  const indent = last ? indentAt(text, last.offset) : outer + indentUnit(text);
  const member = `${eol}${indent}${label}${render(text, value, indent)}`;
  if (last) return splice(splice(text, end, end, member), endOf(last), endOf(last), ",");
  return text.slice(end, close).includes("\n")
    ? splice(text, end, end, member)
    : splice(text, end, close, member + eol + outer);
}

function render(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", lineEnding(text) + indent);
}

function expectType(file: string, text: string, node: Node, type: "object" | "array"): void {
  if (node.type !== type) throw new ConfigError(`${file}, ${placeOf(text, node.offset)}: expected an ${type}`);
}

function nodeAt(text: string, at: JsonPath): Node {
  const step = (node: Node, key: string | number) =>
    typeof key === "number" ? findNodeAtLocation(node, [key])! : propertyOf(node, key)!.children![1]!;
  return at.reduce(step, treeOf(text));
}

/** Of two properties with one name, parsers keep the last. */
function propertyOf(object: Node, key: string | number): Node | undefined {
  return object.children?.findLast((property) => property.children![0]!.value === key);
}

function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return scanner.getTokenOffset();
}

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split("\n");
  return `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
}

/** A space in place of the mark keeps every offset. */
const withoutBom = (text: string) => text.replace(/^\ufeff/, " ");
const treeOf = (text: string) => parseTree(withoutBom(text))!;
const endOf = (node: Node) => node.offset + node.length;
const indentUnit = (text: string) => /^([ \t]+)"/m.exec(text)?.[1] ?? "  ";
const indentAt = (text: string, offset: number) => /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))![0];
const splice = (text: string, start: number, end: number, insert: string) =>
  text.slice(0, start) + insert + text.slice(end);
