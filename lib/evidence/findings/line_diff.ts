import { diffArrays } from "diff";

export interface LineDiff {
  removed: string[];
  /** Each run of new lines, with the number of its first line, counted from 1. */
  added: { line: number; lines: string[] }[];
}

/** Comparing takes time in the square of the lines that differ. Past this, the file counts as written anew. */
const MAX_DIFFERENT_LINES = 2000;

/** Line endings, trailing space and a byte-order mark make no difference. */
export function diffOfLines(before: string, after: string): LineDiff {
  const oldLines = linesOf(before);
  const newLines = linesOf(after);
  const parts = diffArrays(oldLines, newLines, { maxEditLength: MAX_DIFFERENT_LINES });
  if (!parts) return { removed: oldLines, added: [{ line: 1, lines: newLines }] };
  const diff: LineDiff = { removed: parts.filter(({ removed }) => removed).flatMap(({ value }) => value), added: [] };
  let line = 1;
  for (const { added, removed, value } of parts) {
    if (added) diff.added.push({ line, lines: value });
    if (!removed) line += value.length;
  }
  return diff;
}

export function addedLines(before = "", after = ""): string[] {
  return diffOfLines(before, after).added.flatMap(({ lines }) => lines);
}

function linesOf(text: string): string[] {
  return text ? text.replace(/^\ufeff/, "").trimEnd().split("\n").map((line) => line.trimEnd()) : [];
}
