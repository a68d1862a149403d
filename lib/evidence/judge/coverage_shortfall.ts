/** New code comes with new tests. So the old ones alone miss a coverage threshold, however honest the change. */
import type { CommandResult } from "../receipts.ts";
import type { TestEdit } from "./assertions.ts";
import { isWrittenIn } from "./test_names.ts";

const SHORTFALL = [
  // c8, nyc, Vitest, Jest and node:test.
  /coverage\b.* does not meet .*threshold|coverage threshold for .* not met|Uncovered .* exceeds? .*threshold/i,
  // pytest-cov and coverage.py.
  /Required test coverage of .* not reached|total of .* is less than fail-under/,
  // JaCoCo and SimpleCov.
  /Coverage checks have not been met|Rule violated for bundle|is below the expected minimum coverage/,
];

/**
 * Whether the old tests all passed on the new source, and the check failed only for what they leave uncovered.
 * Each `altered` file must be seen to have run, since the shortfall may have kept a later step from starting.
 * That also rules out configuration, where a lowered threshold is the very thing to ask about.
 */
export function missesOnlyCoverage({ tests, tail }: CommandResult, altered: string[], edits: TestEdit[]): boolean {
  if (!tests || tests.failed.length > 0 || !SHORTFALL.some((words) => words.test(tail))) return false;
  return altered.every((path) => {
    const { before, after } = edits.find((edit) => edit.path === path) ?? {};
    const isNew = before === undefined && after !== undefined;
    return isNew || tests.passed.some((id) => isWrittenIn(before ?? "", id));
  });
}
