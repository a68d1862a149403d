import { countOf, indentedTests, messageAt, type OutputReader, runsIn, withCounts } from "../reader.ts";
import { type FailedTest, noTests } from "../tests.ts";

const CLOSING = /^ {2}\d+ passing \(\d+[a-z]+\)$/;
const TEST = /^ +(?<mark>[✔✓-]|\d+\)) (?<name>.*?)(?: \(\d+ms\))?$/;
const MAX_TITLES = 20;

/** Mocha's `spec` reporter names every test. Its others close with the same counts and failures. */
export const readMocha: OutputReader = (lines) =>
  runsIn(lines, CLOSING).map(({ before, closing, after }) => {
    const summary = [closing[0], ...after.slice(0, 2)].join("\n");
    const failed = countOf(summary, "failing");
    const results = noTests("Mocha");
    for (const { mark, titles } of indentedTests(before, TEST)) {
      if (!mark.endsWith(")")) results[mark === "-" ? "skipped" : "passed"].push(titles.join(" > "));
    }
    results.failed = failuresIn(after, failed);
    return withCounts(results, { passed: countOf(summary, "passing"), skipped: countOf(summary, "pending"), failed });
  });

/** Each is numbered, and has its suites and its name on a line each, the last of which ends in a colon. */
function failuresIn(lines: string[], count: number): FailedTest[] {
  const failures: FailedTest[] = [];
  for (const [index, line] of lines.entries()) {
    const number = `  ${failures.length + 1}) `;
    if (failures.length === count || !line.startsWith(number)) continue;
    const following = [line.slice(number.length), ...lines.slice(index + 1, index + MAX_TITLES)];
    const isLast = (title: string, place: number) =>
      title.endsWith(":") && !/^ {7,}\S/.test(following[place + 1] ?? "");
    const titles = following.slice(0, following.findIndex(isLast) + 1 || 1).map((title) => title.trim());
    failures.push({ id: titles.join(" > ").replace(/:$/, ""), message: messageAt(lines, index + titles.length) });
  }
  return failures;
}
