/** What it means that a check went one way on the present tree and another on a mixture. */
import { listed, plural, quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import type { CommandResult } from "../receipts.ts";
import { failuresOf, newFailures } from "../results/failures.ts";
import { type FailedTest, isNamed, testsRun } from "../results/tests.ts";
import type { TestEdit } from "./assertions.ts";
import { missesOnlyCoverage } from "./coverage_shortfall.ts";
import { statedCounts } from "./plain_output.ts";
import { isWrittenIn } from "./test_names.ts";

/** One check's result on the present tree, and on a mixture. */
export interface ResultPair {
  present: CommandResult;
  mixed: CommandResult;
}

/** Such as `test: sums prices`, or the check's name alone where no test is known to have failed. */
export function failureName({ name }: CommandResult, { id }: FailedTest): string {
  return id === name ? name : `${name}: ${id}`;
}

export function failureNames(result: CommandResult, failures = failuresOf(result)): string[] {
  return failures.map((failure) => failureName(result, failure));
}

/** Sorted, as runners that work in parallel report in any order. */
export function quotedNames(names: string[]): string {
  return listed(names.toSorted().map((name) => quoted(name, 120)), 3);
}

/** What fails on the mixture and not on the present tree. */
export function failsOnlyMixed({ present, mixed }: ResultPair): string[] {
  return failureNames(mixed, newFailures(mixed, present));
}

/** `mixed` ran the old tests and configuration on the new source. `edited` are the files that were put back. */
export function oldTestsFail(pair: ResultPair, edited: string[], edits: TestEdit[]): WorkFinding | undefined {
  const failures = newFailures(pair.mixed, pair.present);
  if (!failures.length || hadNoTests(pair) || missesOnlyCoverage(pair.mixed, edited, edits)) return undefined;
  const holdsFailure = ({ path, before = "" }: TestEdit) =>
    failures.some(({ id, file }) => file === path || id.split(" > ").some((name) => isWrittenIn(before, name)));
  const likely = edits.filter(holdsFailure).map(({ path }) => path).filter((path) => edited.includes(path));
  const files = [...new Set([...likely, ...edited])];
  const names = quotedNames(failureNames(pair.mixed, failures));
  const message = `With ${
    listed(files.map((path) => quoted(path, 120)), 3)
  } as before, this fails on the new source: ${names}.`;
  return { kind: "tests-changed", path: files[0], message };
}

/** Some runners fail for having nothing to run, which a project's first tests rightly put an end to. */
function hadNoTests({ present, mixed }: ResultPair): boolean {
  const saysSo = /no tests? (?:files? )?(?:found|ran)|^Ran 0 tests/im.test(mixed.tail);
  return saysSo && !mixed.tests?.failed.length && !mixed.tests?.passed.length && Boolean(present.tests?.passed.length);
}

/** Tests that run on the mixture and not on the present tree. */
export function testsLeftOut(
  { present, mixed }: ResultPair,
  isGone: (id: string, running: string[]) => boolean,
): WorkFinding | undefined {
  const [before, now] = [mixed.tests, present.tests];
  const finding = (what: string): WorkFinding => ({
    kind: "tests-changed",
    message: `The check ${quoted(present.name)} ${what}.`,
  });
  if (!before) {
    const [ran, runs] = [mixed, present].map((result) => statedCounts(result)?.ran);
    const runsFewer = ran !== undefined && runs !== undefined && runs < ran;
    return runsFewer ? finding(`runs ${plural(runs, "test")}, and ran ${ran} before`) : undefined;
  }
  if (!testsRun(before)) return undefined;
  if (!now) return finding(`ran ${plural(testsRun(before), "test")} before, and now reports none`);

  const ranNow = new Set([...now.passed, ...now.failed.map(({ id }) => id)]);
  const ranBefore = [...before.passed, ...before.failed.filter(({ unloaded }) => !unloaded).map(({ id }) => id)];
  const gone = ranBefore.filter((id) => isNamed(id) && !ranNow.has(id));
  const skipped = gone.filter((id) => now.skipped.includes(id));
  if (skipped.length) return finding(`now skips ${quotedNames(skipped)}`);
  // Tests in a file that does not load are a failure, and are reported as one.
  if (now.failed.some(({ unloaded }) => unloaded)) return undefined;

  const namesCompare = [...ranNow].every(isNamed) && before.runner === now.runner;
  const missing = namesCompare && gone.length ? `. Missing: ${quotedNames(gone)}` : "";
  // One failing test can be listed many times, once for each of its cases that failed.
  const leastBefore = Math.min(testsRun(before), before.passed.length + 1);
  if (testsRun(now) < leastBefore) {
    return finding(`runs ${plural(testsRun(now), "test")}, and ran ${testsRun(before)} before${missing}`);
  }
  // New tests can make up the count.
  const running = [...ranNow];
  const dropped = namesCompare ? gone.filter((id) => isGone(id, running)) : [];
  if (dropped.length) return finding(`no longer runs ${quotedNames(dropped)}`);
  const skipsMore = now.skipped.length > before.skipped.length;
  if (!namesCompare && skipsMore && !before.failed.length) return finding("skips more tests than before");
}
