/** What the readers of the runners' output share. */
import { type TestResults, UNNAMED } from "./tests.ts";

/** Finds each run of one runner in a command's output, which has no colours and whose paths start at `folder`. */
export type OutputReader = (lines: string[], folder: string) => TestResults[];

/** One run of a runner, found by the line that closes it. */
export interface PrintedRun {
  /** The lines since the runner's previous run. */
  before: string[];
  closing: RegExpExecArray;
  /** The lines up to its next. */
  after: string[];
}

export interface TestCounts {
  passed: number;
  skipped: number;
  failed: number;
}

/** No real run counts more, and a list of that length would not fit in a receipt. */
const MAX_COUNT = 1_000_000;

export function runsIn(lines: string[], closingLine: RegExp): PrintedRun[] {
  const closings = lines.flatMap((line, index) => {
    const closing = closingLine.exec(line);
    return closing ? [{ closing, index }] : [];
  });
  return closings.map(({ closing, index }, place) => ({
    before: lines.slice(place === 0 ? 0 : (closings[place - 1]?.index ?? 0) + 1, index),
    closing,
    after: lines.slice(index + 1, closings[place + 1]?.index),
  }));
}

/** The sum of the numbers that stand before any of these words, as in `2 passed, 1 failed`. */
export function countOf(summary: string, ...words: string[]): number {
  const matches = [...summary.matchAll(/(\d+) ([a-z]+)/g)].filter(([, , word = ""]) => words.includes(word));
  return matches.reduce((sum, [, count]) => sum + Number(count), 0);
}

/**
 * Holds the names that were found to the runner's own counts. Tests that it did not name are added. More names than
 * tests mean that something else printed lines of that form, so none of them is trusted.
 */
export function withCounts(results: TestResults, counts: TestCounts): TestResults {
  if (Math.max(counts.passed, counts.skipped, counts.failed) > MAX_COUNT) return results;
  const fitted = (names: string[], count: number) => {
    const trusted = names.length > count ? [] : names;
    return [...trusted, ...Array<string>(count - trusted.length).fill(UNNAMED)];
  };
  const unnamedFailures = Math.max(0, counts.failed - results.failed.length);
  return {
    runner: results.runner,
    passed: fitted(results.passed, counts.passed),
    skipped: fitted(results.skipped, counts.skipped),
    failed: [...results.failed, ...Array.from({ length: unnamedFailures }, () => ({ id: UNNAMED, message: "" }))],
  };
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

const MESSAGE_LINES = 12;
const AFTER_MESSAGE = /^\s*(?:at |❯ |>? *\d+ ?\||⎯|● |✖ |\+ expected|stack backtrace|note: |---- |failures:)/;

/** The words of an error that starts at `index`, without its stack trace or excerpt of code. */
export function messageAt(lines: string[], index: number): string {
  const start = lines.slice(index, index + MESSAGE_LINES);
  const end = start.findIndex((line) => AFTER_MESSAGE.test(line));
  return (end < 0 ? start : start.slice(0, end)).join("\n").trim();
}

/** The tests in a list whose suites are indented headings. `testLine` has the groups `mark` and `name`. */
export function indentedTests(lines: string[], testLine: RegExp): { mark: string; titles: string[] }[] {
  const tests = [];
  let suites: { indent: number; title: string }[] = [];
  for (const line of lines) {
    const indent = indentOf(line);
    if (indent < 2 || !line.trim()) continue;
    suites = suites.filter((suite) => suite.indent < indent);
    const { mark, name } = testLine.exec(line)?.groups ?? {};
    if (mark && name) tests.push({ mark, titles: [...suites.map(({ title }) => title), name] });
    else suites.push({ indent, title: line.trim() });
  }
  return tests;
}
