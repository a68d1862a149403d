import { countOf, messageAt, type OutputReader, runsIn, withCounts } from "../reader.ts";
import { type FailedTest, noTests } from "../tests.ts";

const CLOSING = /^ *Tests {2}(no tests|\d+ [a-z].* \(\d+\))$|^No test files found, exiting with code/;
const TEST = /^ ([✓↓□]) +(\S.* > .*?)(?: \d+ms.*)?$/;
const FAILURE = /^ FAIL +(.+?)( \[ .* \])?$/;

/** Vitest names the tests that pass only when it is verbose. */
export const readVitest: OutputReader = (lines) =>
  runsIn(lines, CLOSING).map(({ before, closing: [, summary = ""], after }) => {
    const results = noTests("Vitest");
    for (const line of before) {
      const [, mark, id] = TEST.exec(line) ?? [];
      if (id) results[mark === "✓" ? "passed" : "skipped"].push(id);
    }
    results.failed = failuresIn(before);
    if (/^ *Errors {2}\d+ error/.test(after[0] ?? "")) results.failed.push({ id: "Unhandled errors", message: "" });
    return withCounts(results, {
      passed: countOf(summary, "passed"),
      skipped: countOf(summary, "skipped", "todo", "expected"),
      failed: countOf(summary, "failed"),
    });
  });

function failuresIn(lines: string[]): FailedTest[] {
  const failures = new Map<string, FailedTest>();
  const start = lines.findIndex((line) => /⎯ Failed (?:Suites|Tests) \d+ ⎯/.test(line));
  if (start < 0) return [];
  let message = "";
  // Tests with the same error are listed together, above it.
  for (let index = lines.length - 1; index > start; index--) {
    const [, id, wholeFile] = FAILURE.exec(lines[index] ?? "") ?? [];
    if (!id) continue;
    if (!FAILURE.test(lines[index + 1] ?? "")) message = messageAt(lines, index + 1);
    const file = id.split(" > ")[0]?.replace(/^\|.*\| /, "");
    failures.set(id, { id, file, message, unloaded: wholeFile !== undefined });
  }
  return [...failures.values()].reverse();
}
