/** The `spec` reporter of Node's runner, which is its default from Node 23. Before that, the default is TAP. */
import { indentOf, messageAt, type OutputReader, runsIn, withCounts } from "../reader.ts";
import { flattened, isFileWithoutTests, type NestedResult } from "./nested.ts";

const RESULT = /^ *([✔✖﹣⚠▶]) (.*) \([\d.]+ms\)( # .*)?$/;

export const readNodeSpec: OutputReader = (lines, folder) =>
  runsIn(lines, /^ℹ tests \d+$/).map(({ before, after }) => {
    const failures = failuresAfter(after);
    const entries = withoutEarlierFailures(before).flatMap((line): NestedResult[] => {
      const [, mark, name, directive] = RESULT.exec(line) ?? [];
      if (name === undefined) return [];
      const outcome = mark === "✖" ? "failed" : "passed";
      const status = directive || mark === "﹣" ? "skipped" : outcome;
      const details = status === "failed" ? failures.get(name)?.shift() : undefined;
      return [{ indent: indentOf(line), name, status, isSuite: mark === "▶", ...details }];
    });
    const results = flattened("node:test", entries, folder);
    // An empty suite looks like a test that passed, and only the count tells them apart.
    const counted = Number(after.find((line) => line.startsWith("ℹ pass "))?.split(" ")[2] ?? Infinity);
    const emptyFiles = entries.filter(({ name, status }) => status === "passed" && isFileWithoutTests(name, folder));
    const passed = Math.min(Math.max(0, counted - emptyFiles.length), results.passed.length);
    return withCounts(results, { passed, skipped: results.skipped.length, failed: 0 });
  });

/** The list of failures that follows a run's counts belongs to that run. */
function withoutEarlierFailures(lines: string[]): string[] {
  return lines.filter((_, index) => !lines[index - 1]?.startsWith("test at "));
}

function failuresAfter(lines: string[]): Map<string, { file: string; message: string }[]> {
  const failures = new Map<string, { file: string; message: string }[]>();
  for (const [index, line] of lines.entries()) {
    const file = /^test at (.*):\d+:\d+$/.exec(line)?.[1];
    const name = file && RESULT.exec(lines[index + 1] ?? "")?.[2];
    if (file && name) failures.set(name, [...failures.get(name) ?? [], { file, message: messageAt(lines, index + 2) }]);
  }
  return failures;
}
