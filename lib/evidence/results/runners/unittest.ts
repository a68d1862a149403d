/** Python's `unittest`, which Django's runner is built on. It names the tests that pass only when it is verbose. */
import { type OutputReader, runsIn, withCounts } from "../reader.ts";
import { type FailedTest, noTests } from "../tests.ts";

const CLOSING = /^Ran (\d+) tests? in [\d.]+s$/;
const TEST = /^(\w+) \(([\w.]+)\)/;
const OUTCOME = /(?:^| \.\.\. )(ok|skipped .*|expected failure)$/;
const FAILURE = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \(([\w.]+)\)(.*)$/;
const UNLOADED = "unittest.loader._FailedTest.";

export const readUnittest: OutputReader = (lines) =>
  runsIn(lines, CLOSING).map(({ before, closing, after }) => {
    const verdict = after.slice(0, 3).find((line) => /^(?:OK|FAILED)\b/.test(line)) ?? "";
    const count = (label: string) => Number(new RegExp(`(?:\\(|, )${label}=(\\d+)`).exec(verdict)?.[1] ?? 0);
    const results = noTests("unittest");
    let running: string | undefined;
    for (const line of before) {
      const [, method, place] = TEST.exec(line) ?? [];
      if (method && place) running = idOf(method, place);
      const outcome = OUTCOME.exec(line)?.[1];
      if (!running || !outcome) continue;
      results[outcome === "ok" ? "passed" : "skipped"].push(running);
      running = undefined;
    }
    const failed = count("failures") + count("errors") + count("unexpected successes");
    const skipped = count("skipped") + count("expected failures");
    const failures = failed ? failuresIn(before) : [];
    results.failed = failures.map(({ failure }) => failure);
    // Each subtest that fails is counted as a failure, and so is a class's set-up, but neither is counted as a test.
    const failedTests = new Set(failures.map(({ test }) => test).filter((test) => !isFixture(test)));
    const passed = Math.max(0, Number(closing[1]) - skipped - (failures.length ? failedTests.size : failed));
    return withCounts(results, { passed, skipped, failed });
  });

function failuresIn(lines: string[]): { test: string; failure: FailedTest }[] {
  return runsIn(lines, FAILURE).map(({ closing: [, method = "", place = "", subtest], after }) => {
    const test = idOf(method, place);
    const message = after.find((line) => /^[\w.]+(?:Error|Exception)\b/.test(line) && !line.includes("test module"));
    const id = test.replace(UNLOADED, "") + subtest;
    return { test, failure: { id, message: message ?? "", unloaded: test.startsWith(UNLOADED) } };
  });
}

/** From Python 3.11, the place includes the method. */
function idOf(method: string, place: string): string {
  return place.endsWith(`.${method}`) ? place : `${place}.${method}`;
}

function isFixture(id: string): boolean {
  return /\.(?:setUp|tearDown)(?:Class|Module)$/.test(id);
}
