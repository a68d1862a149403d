/** Tests that changed only to keep up with a source whose names or files did. Their old text would not even load. */
import type { ChangedPart } from "./parts.ts";
import { codeTokensOf, nesting } from "./tokens.ts";

const DEFINITION =
  /\b(?:def|class|function\*?|fn|func(?: \(.*?\))?|const|let|var|val|fun|type|struct|enum|trait|interface|mod|module|package)\s+(\w+)|^\s*(?:[\w<>[\]*]+ +\*?)*(\w+)\(.*\)(?:: .*)? *\{|^(\w+) *=|exports\.(\w+)/gm;
const IMPORT =
  /^(?:import|use|using|require(?:_relative)?|# include)\b|^from \S.* import |^(?:const|let|var) .* = require \(/;

interface Outline {
  imports: string[];
  /** The rest of the code, in words and marks. */
  words: string[];
}

/** The paths of those tests, under their old name and their new one. */
export function testsThatFollow(parts: readonly ChangedPart[]): string[] {
  const source = parts.filter(({ role }) => role === "source");
  const [oldNames, newNames] = [namesIn(source, "before"), namesIn(source, "after")];
  const modules = new Set(source.flatMap(({ path }) => wordsOfPath(path)));
  const isNew = (name: string) => newNames.has(name) && !oldNames.has(name);
  const isRename = (old: string, next = "") => oldNames.has(old) && !newNames.has(old) && isNew(next);
  const follows = (old: Outline, next: Outline) => {
    const newImports = next.imports.filter((line) => !old.imports.includes(line));
    const isSameCode = old.words.length === next.words.length &&
      old.words.every((word, index) => word === next.words[index] || isRename(word, next.words[index]));
    const isOfSource = (line: string) => line.split(/\W+/).some((word) => modules.has(word) || isNew(word));
    return isSameCode && newImports.every(isOfSource);
  };

  const tests = parts.filter(({ role }) => role === "test");
  const added = tests.filter(({ status }) => status === "added");
  return tests.flatMap((old) => {
    if (!old.before) return [];
    const outline = outlineOf(old.path, old.before);
    const candidates = old.status === "removed" ? added : [old];
    const next = candidates.find(({ path, after = "" }) => follows(outline, outlineOf(path, after)));
    // Where only comments or layout differ, as with a build constraint, the old file runs and must be run.
    const isRenamed = next && JSON.stringify(outline) !== JSON.stringify(outlineOf(next.path, next.after ?? ""));
    return isRenamed ? [old.path, next.path] : [];
  });
}

/** What the files define, and are called. */
export function namesIn(source: ChangedPart[], side: "before" | "after"): Set<string> {
  return new Set(source.flatMap(({ path, [side]: text }) => {
    if (text === undefined) return [];
    const defined = [...text.matchAll(DEFINITION)].flatMap((match) => match.slice(1).filter(Boolean));
    return [...wordsOfPath(path), ...defined];
  }));
}

function wordsOfPath(path: string): string[] {
  return path.replace(/\.\w+$/, "").match(/\w+/g) ?? [];
}

function outlineOf(path: string, text: string): Outline {
  const outline: Outline = { imports: [], words: [] };
  const tokens = codeTokensOf(path, text);
  let statement = "";
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    statement += `${token.text} `;
    depth += nesting(token);
    const isImport = IMPORT.test(statement);
    if (tokens[index + 1]?.line === token.line || (isImport && depth > 0)) continue;
    if (isImport) outline.imports.push(statement);
    else outline.words.push(...statement.match(/\w+|[^\s,]/g) ?? []);
    statement = "";
    depth = 0;
  }
  return outline;
}
