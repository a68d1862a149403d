import { countOf, indentedTests, messageAt, type OutputReader, runsIn, withCounts } from "../reader.ts";
import { type FailedTest, noTests } from "../tests.ts";

const CLOSING = /^Tests: +(.*\d+ total)$|^No tests found, exiting with code/;
const FILE = /^ ?(PASS|FAIL) +(?:\.\/)?(.+?)(?: \([\d.]+ ?m?s.*\)| \(\d+ MB heap size\))?$/;
const TEST = /^ +(?<mark>[✓✕○✎]) (?:(?<=[○✎] )(?:skipped|todo) )?(?<name>.*?)(?: \([\d.]+ ?m?s\))?$/;

/** Jest names the tests that pass only when it is verbose, or runs a single file. */
export const readJest: OutputReader = (lines) =>
  runsIn(lines, CLOSING).map(({ before, closing: [, summary = ""] }) => {
    const results = noTests("Jest");
    const repetition = before.indexOf("Summary of all failing tests");
    const printed = repetition < 0 ? before : before.slice(0, repetition);
    for (const { closing: [, verdict, file = ""], after } of runsIn(printed, FILE)) {
      for (const { mark, titles } of indentedTests(after.slice(0, after.indexOf("")), TEST)) {
        if (mark !== "✕") results[mark === "✓" ? "passed" : "skipped"].push([file, ...titles].join(" > "));
      }
      if (verdict === "FAIL") results.failed.push(...failuresIn(after, file));
    }
    return withCounts(results, {
      passed: countOf(summary, "passed"),
      skipped: countOf(summary, "skipped", "todo"),
      failed: countOf(summary, "failed"),
    });
  });

/** A test with several errors is listed once for each. */
function failuresIn(lines: string[], file: string): FailedTest[] {
  const failures = new Map<string, FailedTest>();
  for (const [index, line] of lines.entries()) {
    const title = /^ {2}● (.+)$/.exec(line)?.[1];
    if (!title || title === "Console" || failures.has(title)) continue;
    const unloaded = title === "Test suite failed to run";
    const id = unloaded ? file : `${file} > ${title.replaceAll(" › ", " > ")}`;
    failures.set(title, { id, file, message: messageAt(lines, index + 1), unloaded });
  }
  return [...failures.values()];
}
