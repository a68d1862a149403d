/** What failed in a run of a check. */
import { lines, oneLine, plural, printable } from "../../base/text.ts";
import type { CommandResult } from "../receipts.ts";
import type { FailedTest, TestResults } from "./tests.ts";

const SHOWN_FAILURES = 10;
const SHOWN_LINES = 20;
const SHOWN_CHARACTERS = 1500;

/**
 * The tests that failed, even if a pipe or `|| true` hid them from the exit code. Where the check failed and no test
 * did, it is the check itself, under its name.
 */
export function failuresOf({ name, exitCode, tests, ended }: CommandResult): FailedTest[] {
  const failed = tests?.failed ?? [];
  if (ended) return [...failed, { id: name, message: "The check did not end by itself." }];
  if (failed.length || exitCode === 0) return failed;
  return [{ id: name, message: `The check ended with exit code ${exitCode}.` }];
}

/** What fails now and did not fail before. */
export function newFailures(now: CommandResult, before: CommandResult): FailedTest[] {
  const keyOf = ({ id, file }: FailedTest) => JSON.stringify([id, file]);
  const known = new Set(failuresOf(before).map(keyOf));
  return failuresOf(now).filter((failure) => !known.has(keyOf(failure)));
}

/** Such as `12 passed, 1 failed, 2 skipped`. */
export function testCounts({ passed, failed, skipped }: TestResults): string {
  if (!passed.length && !failed.length) {
    return skipped.length ? `no test ran, ${skipped.length} skipped` : "no test ran";
  }
  const counts = [`${plural(passed.length, "test")} passed`];
  const unloaded = failed.filter((failure) => failure.unloaded).length;
  if (failed.length > unloaded) counts.push(`${failed.length - unloaded} failed`);
  if (unloaded) counts.push(`${unloaded} did not load`);
  if (skipped.length) counts.push(`${skipped.length} skipped`);
  return counts.join(", ");
}

/** The failing tests, or else the end of the output, and where the log is. */
export function failureSummary({ tests, tail, log }: CommandResult): string {
  const failed = tests?.failed ?? [];
  const hidden = failed.length - SHOWN_FAILURES;
  const isExplained = failed.some(({ message }) => message);
  return lines(
    ...failed.slice(0, SHOWN_FAILURES).map(describeFailure),
    hidden > 0 && `- and ${hidden} more`,
    !isExplained && lastLines(tail),
    log && `Log: ${log}`,
  );
}

function describeFailure({ id, file, message, unloaded }: FailedTest): string {
  const place = file && !id.includes(file) ? ` (${oneLine(file)})` : "";
  const heading = `- ${oneLine(id)}${place}${unloaded ? " did not load" : ""}`;
  return message ? `${heading}: ${oneLine(message, 300)}` : heading;
}

function lastLines(output: string): string {
  return printable(output).trimEnd().split("\n").slice(-SHOWN_LINES).join("\n").slice(-SHOWN_CHARACTERS);
}
