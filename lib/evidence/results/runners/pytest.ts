import { countOf, type OutputReader, runsIn, withCounts } from "../reader.ts";
import { type FailedTest, noTests } from "../tests.ts";

const COUNT = /\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?|rerun|subtests \w+)/.source;
const CLOSING = new RegExp(`^(?:=+ )?(no tests ran|${COUNT}(?:, \\d+ [a-z ]+)*) in [\\d.]+ ?s`);
/** A parameter in an id can hold anything, even spaces and brackets. */
const ID = /[^\s[]+(?:\[.*?\])?/.source;
const OUTCOME = "PASSED|XPASS|SKIPPED|XFAIL|FAILED|ERROR";
const STARTED = new RegExp(`^(?=\\S+::)(${ID})(?: |$)`);
const ENDED = new RegExp(`(?:^| )(${OUTCOME})(?: \\(.*\\))?(?: +\\[[ \\d%/]+\\]| +[\\d.]+[mu]?s)? *$`);
const ENDED_IN_WORKER = new RegExp(`^\\[gw\\d+\\] (?:\\[.*?\\] )?(${OUTCOME}) (.+?) *$`);
const FAILURE = new RegExp(`^(FAILED|ERROR|SUBFAIL(?:ED)?(?: ?[[(].*?[\\])])?) (${ID})(?: - (.*))?$`);

export const readPytest: OutputReader = (lines) =>
  runsIn(lines, CLOSING).map(({ before, closing: [, summary = ""] }) => {
    const results = noTests("pytest");
    const failed = countOf(summary, "failed", "error", "errors");
    const outcomes = outcomesIn(before);
    for (const { id, outcome } of outcomes) {
      if (outcome.includes("PASS")) results.passed.push(id);
      if (outcome === "SKIPPED" || outcome === "XFAIL") results.skipped.push(id);
    }
    if (failed) results.failed = failuresIn(before);
    // A project's own `-r` can leave failures out of the summary.
    for (const { id, outcome } of failed ? outcomes : []) {
      const isMissing = /^(?:FAILED|ERROR)$/.test(outcome) && !results.failed.some((failure) => failure.id === id);
      if (isMissing) results.failed.push({ id, file: fileOf(id), message: "" });
    }
    const skipped = countOf(summary, "skipped", "xfailed");
    return withCounts(results, { passed: countOf(summary, "passed", "xpassed"), skipped, failed });
  });

/** With `-s`, what a test prints comes between its id and its outcome. */
function outcomesIn(lines: string[]): { id: string; outcome: string }[] {
  const outcomes = [];
  let running: string | undefined;
  for (const line of lines) {
    const [, outcomeInWorker, id] = ENDED_IN_WORKER.exec(line) ?? [];
    if (outcomeInWorker && id) outcomes.push({ id, outcome: outcomeInWorker });
    running = STARTED.exec(line)?.[1] ?? running;
    const outcome = ENDED.exec(line)?.[1];
    if (!running || !outcome) continue;
    outcomes.push({ id: running, outcome });
    running = undefined;
  }
  return outcomes;
}

function failuresIn(lines: string[]): FailedTest[] {
  const start = lines.findLastIndex((line) => /^=+ short test summary info =+$/.test(line));
  if (start < 0) return [];
  return lines.slice(start).flatMap((line) => {
    const [, kind = "", test, message] = FAILURE.exec(line) ?? [];
    if (!test) return [];
    const id = test + kind.replace(/^[A-Z]+ ?/, "");
    const unloaded = !test.includes("::");
    return [{ id, file: fileOf(test), message: message ?? collectionError(lines, test), unloaded }];
  });
}

function collectionError(lines: string[], file: string): string {
  const start = lines.findIndex((line) => line.includes(` ERROR collecting ${file} `));
  const error = start < 0 ? undefined : lines.slice(start).find((line) => /^E {3}\w/.test(line));
  return error?.slice(1).trim() ?? "";
}

function fileOf(id: string): string | undefined {
  return id.split("::")[0];
}
