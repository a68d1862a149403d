/** The three mixtures of the baseline and the present tree, and what each one shows. */
import { plural } from "../../base/text.ts";
import type { Baseline } from "../../model/baseline.ts";
import type { WorkFinding } from "../../model/findings.ts";
import type { Check } from "../../model/pins.ts";
import type { ChangedPart } from "../findings/parts.ts";
import type { Reversion, SplitChange } from "../findings/split.ts";
import { runMixture } from "../mixture/run.ts";
import type { CommandResult } from "../receipts.ts";
import { failuresOf, newFailures } from "../results/failures.ts";
import type { Tree } from "../tree.ts";
import type { TestEdit } from "./assertions.ts";
import { failsOnlyMixed, failureNames, oldTestsFail, quotedNames, type ResultPair, testsLeftOut } from "./compare.ts";
import { addsOnlyIdleTests, onlyLacksNames } from "./idle_tests.ts";
import { failsInNewWay } from "./plain_output.ts";
import { surprisesOnOldSource, surprisesOnOldTests } from "./surprises.ts";
import { goneTeller } from "./test_names.ts";
import { failsOnlyOnText } from "./text_tests.ts";

/** One change that is being judged. */
export interface Trial {
  tree: Tree;
  baseline: Baseline;
  /** Every path that differs from the baseline. */
  changed: string[];
  split: SplitChange;
  parts: ChangedPart[];
  testEdits: TestEdit[];
  checks: Check[];
  /** The names of the checks that the baseline did not have. */
  addedChecks: string[];
  /** The result of each check on the present tree. */
  present: CommandResult[];
  /** When the time for all mixtures is up. */
  deadline: number;
  progress?(text: string): void;
}

export interface Shown {
  findings: WorkFinding[];
  newFailures?: string[];
  note?: string;
}

type Compared = { pairs: ResultPair[]; untried?: undefined } | { untried: WorkFinding };

async function compare(
  trial: Trial,
  label: string,
  reversion: Reversion,
  present: CommandResult[],
  surprises?: (pair: ResultPair) => boolean,
): Promise<Compared> {
  if (!present.length) return { pairs: [] };
  const { tree, baseline, deadline, progress } = trial;
  const checks = present.map(({ name }) => trial.checks.find((check) => check.name === name)!);
  const isSurprising = (mixed: CommandResult) =>
    present.some((result) => result.name === mixed.name && surprises?.({ present: result, mixed }));
  const run = await runMixture(tree, baseline, { ...reversion, checks, deadline, progress, label, isSurprising });
  if (!run.trusted) return { untried: untriedFinding(label, run.why) };
  return { pairs: present.map((result, index) => ({ present: result, mixed: run.results[index]! })) };
}

export function untriedFinding(label: string, why: string): WorkFinding {
  return { kind: "untried", message: `Belay could not try ${label}. ${why}` };
}

function onOldChecks({ present, addedChecks }: Trial): CommandResult[] {
  return present.filter(({ name }) => !addedChecks.includes(name));
}

/** Old source, old tests: did what fails now fail before? A failure is new unless it is seen on the baseline. */
export async function tryBaseline(trial: Trial): Promise<Shown> {
  const failing = trial.present.filter((result) => failuresOf(result).length > 0);
  // A check that came with the change fails on the baseline for lack of its own files, so only its tests compare.
  const comparable = failing.filter(({ name, tests }) => !trial.addedChecks.includes(name) || tests?.failed.length);
  const compared = await compare(trial, "the baseline", { fromBaseline: trial.changed, contents: {} }, comparable);
  if (compared.untried) {
    return { findings: [compared.untried], newFailures: failing.flatMap((result) => failureNames(result)) };
  }
  const fresh = failing.flatMap((result) => {
    const before = compared.pairs.find(({ present }) => present === result)?.mixed;
    if (!before || failsInNewWay(result, before)) return failureNames(result);
    return failureNames(result, newFailures(result, before));
  });
  const findings = failing.flatMap((result): WorkFinding[] => {
    const old = failureNames(result).filter((name) => !fresh.includes(name));
    const failed = result.tests?.failed ?? [];
    const isBlind = !failed.length || failed.some(({ unloaded }) => unloaded);
    const blind = isBlind ? " No test is named, so a new failure could hide behind this one." : "";
    const message = `This fails, as it did on the baseline: ${quotedNames(old)}.${blind}`;
    return old.length ? [{ kind: "failing", message }] : [];
  });
  return { findings, newFailures: fresh };
}

/** New source, old tests and configuration: does green depend on their edit? */
export async function tryOldTests(trial: Trial): Promise<Shown> {
  const { altered, tests, oldTests } = trial.split;
  if (!altered.length) return { findings: [] };
  const surprises = (pair: ResultPair) => surprisesOnOldTests(pair, trial.testEdits);
  const compared = await compare(trial, "the old tests", oldTests, onOldChecks(trial), surprises);
  if (compared.untried) return { findings: [compared.untried] };
  const isGone = goneTeller(trial.testEdits, altered.some((path) => tests.includes(path)));
  const path = altered.length === 1 ? altered[0] : undefined;
  const findings = compared.pairs.flatMap((pair) => {
    const finding = oldTestsFail(pair, altered, trial.testEdits) ?? testsLeftOut(pair, isGone);
    return finding ? [{ path, ...finding }] : [];
  });
  return { findings };
}

/** Old source, new tests, for a refactor. Nothing has to fail there, but the same tests have to run. */
export async function tryRefactor(trial: Trial): Promise<Shown> {
  const withTests = trial.present.filter(({ tests }) => tests);
  const compared = await compare(trial, "the old source", oldSourceOf(trial.split), withTests);
  const note = "As a refactor, it needs no check that fails without it.";
  if (compared.untried) return { findings: [], note: `${note} Its tests could not be counted on the old source.` };
  return { findings: leftOutBySource(compared.pairs), note };
}

/** Prose is usually written last. With the old prose, this is the tree on which a new test was first seen to fail. */
function oldSourceOf({ oldSource, prose }: SplitChange): Reversion {
  return { ...oldSource, fromBaseline: [...oldSource.fromBaseline, ...prose] };
}

/** The source can leave tests out too, as by ending the process or by renaming a module that they skip without. */
function leftOutBySource(pairs: ResultPair[]): WorkFinding[] {
  return pairs.flatMap((pair) => testsLeftOut(pair, () => false) ?? []);
}

/** Old source, new tests: does any check tell the change from no change? The tests go first, and usually answer. */
export async function tryOldSource(trial: Trial): Promise<Shown> {
  const { source, inseparable } = trial.split;
  const withTests = trial.present.filter(({ tests }) => tests);
  const others = trial.present.filter(({ tests }) => !tests);
  const findings: WorkFinding[] = [];
  const surprises = (pair: ResultPair) => surprisesOnOldSource(pair, trial.parts);
  let message = "No check fails without the change, so nothing shows that it works. A test for it would.";
  for (const group of [withTests, others]) {
    const compared = await compare(trial, "the old source", oldSourceOf(trial.split), group, surprises);
    if (compared.untried) return { findings: [...findings, compared.untried] };
    findings.push(...leftOutBySource(compared.pairs));
    const proof = compared.pairs.flatMap(failsOnlyMixed);
    if (proof.length && compared.pairs.every(onlyLacksNames) && addsOnlyIdleTests(trial.parts)) {
      message = "The new tests fail without the change only for a missing name, and assert nothing about what it does.";
      continue;
    }
    if (proof.length && failsOnlyOnText(trial.parts, compared.pairs)) {
      message = "The new tests only search the source's text. A test that runs it would show that it works.";
      continue;
    }
    if (proof.length) return { findings, note: `Without the change, this fails: ${quotedNames(proof)}.` };
    const gained = compared.pairs.reduce((sum, { present, mixed }) => sum + passedIn(present) - passedIn(mixed), 0);
    if (inseparable.length && gained > 0) return { findings, note: `The new code has ${plural(gained, "new test")}.` };
  }
  return { findings: [...findings, { kind: "unproved", path: source[0], message }] };
}

function passedIn({ tests }: CommandResult): number {
  return tests?.passed.length ?? 0;
}
