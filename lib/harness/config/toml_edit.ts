/**
 * Edits of TOML text that keep every other byte. Keys under a `[header]` are added and removed as whole lines, because
 * the library takes neighbouring comments along when it removes one. It makes the edits inside a line.
 */
import { parse, patch, TomlDocument } from "@decimalturn/toml-patch";
import { dig } from "../payload.ts";
import { ConfigError, lineEnding } from "./file.ts";
import { parseToml } from "./toml.ts";

type Block = TomlDocument["cst"][number];
type Table = Extract<Block, { type: "Table" }>;
type Tree = Record<string, unknown>;

export type TomlValue = string | boolean | string[];

/** Sets `key` in the table at `table`. */
export function setToml(file: string, text: string, table: string[], key: string, value: TomlValue): string {
  const old = dig(parseToml(file, text), ...table, key);
  if (JSON.stringify(old) === JSON.stringify(value)) return text;
  const added = old === undefined ? withLine(text, table, `${spell(key)} = ${spellValue(value)}`) : undefined;
  const edited = added ?? patched(file, text, (root) => {
    table.reduce((inner, name) => (inner[name] ??= {}) as Tree, root)[key] = value;
  });
  if (JSON.stringify(dig(parseToml(file, edited), ...table, key)) === JSON.stringify(value)) return edited;
  throw new ConfigError(`${file}: cannot set ${[...table, key].map(spell).join(".")}`);
}

/** Removes `key` from the table at `table`, and the table with its last key unless `keepTable`. */
export function unsetToml(file: string, text: string, table: string[], key: string, keepTable = false): string {
  const values = dig(parseToml(file, text), ...table) as Tree | undefined;
  if (values?.[key] === undefined) return text;
  const dropsTable = !keepTable && Object.keys(values).length === 1;
  const header = findTable(text, table);
  const row = header && rowsOf(header).find((row) => isSame(row.key.value, [key]));
  if (!header || !row) {
    const path = dropsTable ? table : [...table, key];
    return patched(file, text, (root) => delete (dig(root, ...path.slice(0, -1)) as Tree)[path.at(-1)!]);
  }
  const rest = withoutLines(text, row.loc.start.line, row.loc.end.line);
  // A header that is left with no key says nothing where tables below it define it too.
  const isNeedless = rowsOf(header).length === 1 && Object.keys(values).length > 1;
  if (!dropsTable && !isNeedless) return rest;
  const line = header.loc.start.line;
  return withoutLines(rest, rest.split("\n")[line - 2]?.trim() === "" ? line - 1 : line, line);
}

/** `undefined` where the table is written inline or with dotted keys, so that it can have no header. */
function withLine(text: string, table: string[], line: string): string | undefined {
  const eol = lineEnding(text);
  const header = findTable(text, table);
  if (header) {
    const last = rowsOf(header).at(-1);
    const end = endOfLine(text, (last ?? header.key).loc.end.line);
    const indent = last ? /^[ \t]*/.exec(text.split("\n")[last.loc.start.line - 1]!)![0] : "";
    return text.slice(0, end) + eol + indent + line + text.slice(end);
  }
  if (isSpelledInKeys(text, table)) return undefined;
  const block = `[${table.map(spell).join(".")}]${eol}${line}`;
  if (text.endsWith("\n")) return text + eol + block + eol;
  return text ? text + eol + eol + block : block + eol;
}

function isSpelledInKeys(text: string, table: string[]): boolean {
  const overlaps = (path: string[]) => isSame(path.slice(0, table.length), table.slice(0, path.length));
  return blocksOf(text).some((block) => {
    if (block.type === "KeyValue") return overlaps(block.key.value);
    if (block.type !== "Table" || block.key.item.value.length > table.length) return false;
    return rowsOf(block).some((row) => overlaps([...block.key.item.value, ...row.key.value]));
  });
}

function patched(file: string, text: string, change: (root: Tree) => unknown): string {
  try {
    const root = parse(text);
    change(root);
    return patch(text, root);
  } catch (cause) {
    throw new ConfigError(`${file}: a value stands where Belay expects a table`, { cause });
  }
}

/** Takes out lines `first` to `last`, counted from 1, with the line break in front of them. */
function withoutLines(text: string, first: number, last: number): string {
  const rest = text.slice(endOfLine(text, last));
  if (first > 1) return text.slice(0, endOfLine(text, first - 1)) + rest;
  return (text.startsWith("\ufeff") ? "\ufeff" : "") + rest.replace(/^\r?\n/, "");
}

const endOfLine = (text: string, line: number) => text.split("\n").slice(0, line).join("\n").replace(/\r$/, "").length;
const blocksOf = (text: string): Block[] => new TomlDocument(text).cst;
const rowsOf = (table: Table) => table.items.filter((item) => item.type === "KeyValue");
const isSame = (a: string[], b: string[]) => a.length === b.length && a.every((name, index) => name === b[index]);
const spell = (key: string) => /^[\w-]+$/.test(key) ? key : JSON.stringify(key);
const spellValue = (value: TomlValue): string =>
  Array.isArray(value) ? `[${value.map(spellValue).join(", ")}]` : JSON.stringify(value);
const findTable = (text: string, path: string[]) =>
  blocksOf(text).find((block): block is Table => block.type === "Table" && isSame(block.key.item.value, path));
