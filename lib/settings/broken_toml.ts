/** Reads what can be read of a settings file that is not valid TOML, so that one typo switches no rule off. */
import { BelayError } from "../base/errors.ts";
import { readToml } from "../base/toml.ts";
import { isTable, type TomlTable } from "./salvage.ts";

/** These two bound the work on a file that is no TOML at all. */
const MAX_BAD_LINES = 50;
const MAX_STATEMENT_LINES = 100;

/** A table's header, or one key with its value. */
interface Statement {
  parsed: TomlTable;
  lineCount: number;
}

export function hasMergeConflict(text: string): boolean {
  return /^<{7}(?: |$)/m.test(text);
}

/** In a merge conflict our side counts, and the rules of both sides. */
export function readBrokenToml(text: string): TomlTable {
  const lines = text.split(/\r?\n/);
  const ours = readStatements(sideOf(lines, "ours"));
  if (!hasMergeConflict(text)) return ours;
  const theirs = readStatements(sideOf(lines, "theirs"));
  const rules = [ours.rules ?? [], theirs.rules ?? []].flat();
  const distinct = new Map(rules.map((rule) => [JSON.stringify(rule), rule]));
  addMissing(ours, theirs);
  return { ...ours, rules: [...distinct.values()] };
}

function sideOf(lines: string[], side: "ours" | "theirs"): string[] {
  const kept: string[] = [];
  let place = "both";
  for (const line of lines) {
    if (line.startsWith("<<<<<<<")) place = "ours";
    else if (place !== "both" && line.startsWith("|||||||")) place = "base";
    else if (place !== "both" && line.startsWith("=======")) place = "theirs";
    else if (line.startsWith(">>>>>>>")) place = "both";
    else if (place === "both" || place === side) kept.push(line);
  }
  return kept;
}

function readStatements(lines: string[]): TomlTable {
  const root = emptyTable();
  let table = root;
  let badLines = 0;
  for (let at = 0; at < lines.length && badLines < MAX_BAD_LINES;) {
    const line = lines[at] ?? "";
    const statement = firstStatement(lines.slice(at, at + MAX_STATEMENT_LINES));
    if (line.trimStart().startsWith("[")) table = openTable(root, statement?.parsed ?? guessHeader(line));
    else if (statement) addMissing(table, statement.parsed);
    if (!statement) badLines++;
    at += statement?.lineCount ?? 1;
  }
  return root;
}

function firstStatement(lines: string[]): Statement | undefined {
  for (let lineCount = 1; lineCount <= lines.length; lineCount++) {
    try {
      return { parsed: readToml("", lines.slice(0, lineCount).join("\n")), lineCount };
    } catch (error) {
      if (!(error instanceof BelayError)) throw error;
    }
  }
}

/** The keys under a header that cannot be read must not join the table above it. */
function guessHeader(line: string): TomlTable {
  return /^[\s[]+rules[\s\]]*$/.test(line) ? { rules: [{}] } : { unreadable: {} };
}

/** The table that a header names. A header such as `[a.b]` is parsed as `{ a: { b: {} } }`, `[[a]]` as `{ a: [{}] }`. */
function openTable(parent: TomlTable, header: TomlTable): TomlTable {
  const [entry] = Object.entries(header);
  if (!entry) return parent;
  const [key, inner] = entry;
  const existing = parent[key] ??= Array.isArray(inner) ? [] : emptyTable();
  if (Array.isArray(inner) && Array.isArray(existing)) existing.push(emptyTable());
  const table = Array.isArray(existing) ? existing.at(-1) : existing;
  if (!isTable(table)) return emptyTable();
  return isTable(inner) ? openTable(table, inner) : table;
}

/** Of a key that is given twice, the first value stands. */
function addMissing(target: TomlTable, source: TomlTable): void {
  for (const [key, value] of Object.entries(source)) {
    const existing = target[key] ??= value;
    if (existing !== value && isTable(existing) && isTable(value)) addMissing(existing, value);
  }
}

/** Like the parser's own tables it has no prototype, so that `__proto__` is a key like any other. */
function emptyTable(): TomlTable {
  return Object.create(null);
}
