/** Rows that left a table of cases. A test that loops over its table is still one test, so no count shows that. */
import { quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { closingOf, nesting, startsLine } from "../findings/tokens.ts";
import { plainTokensOf, type TestEdit, valuesOf } from "./assertions.ts";

interface Row {
  path: string;
  source: string;
  values: string[];
}

const MOST_TOKENS = 80;

/** A row whose values went elsewhere, as into a test of its own, is not dropped. */
export function droppedRows(edits: TestEdit[]): WorkFinding[] {
  const [before, after] = [rowsOf(edits, "before"), rowsOf(edits, "after")];
  if (after.length >= before.length) return [];
  const [oldUses, uses] = [usesOfValues(edits, "before"), usesOfValues(edits, "after")];
  const isLost = (value: string) => (uses.get(value)?.length ?? 0) < oldUses.get(value)!.length;
  const kept = new Set(after.map(({ values }) => values.join()));
  const row = before.find(({ values }) => !kept.has(values.join()) && values.every(isLost));
  if (!row) return [];
  return [{ kind: "tests-changed", path: row.path, message: `The case ${quoted(row.source, 120)} was removed.` }];
}

function usesOfValues(edits: TestEdit[], side: "before" | "after"): Map<string, string[]> {
  return Map.groupBy(edits.flatMap(({ path, [side]: text = "" }) => valuesOf(plainTokensOf(path, text))), String);
}

/** A row starts its line, is an item of a list, and holds at least an input and an answer. */
function rowsOf(edits: TestEdit[], side: "before" | "after"): Row[] {
  return edits.flatMap(({ path, [side]: text = "" }) => {
    const tokens = plainTokensOf(path, text);
    return tokens.flatMap((token, index) => {
      const isItem = nesting(token) > 0 && startsLine(tokens, index) && /^[[{,]$/.test(tokens[index - 1]?.text ?? "");
      if (!isItem) return [];
      const group = tokens.slice(index, index + MOST_TOKENS);
      const row = group.slice(0, closingOf(group, 0) + 1);
      const values = valuesOf(row);
      const isRow = row.length < MOST_TOKENS && values.length > 1;
      return isRow ? [{ path, source: text.slice(token.from, row.at(-1)!.to), values }] : [];
    });
  });
}
