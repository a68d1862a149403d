/** Judges a change against its baseline. This runs the project's checks, so only the CLI calls it. */
import { listed } from "../../base/text.ts";
import type { Baseline } from "../../model/baseline.ts";
import type { WorkFinding, WorkKind } from "../../model/findings.ts";
import { type ChangedFile, changesSince } from "../baseline/changes.ts";
import { LostBaselineError } from "../baseline/snapshots.ts";
import { uncoveredNotes, uncoveredSource } from "../coverage.ts";
import type { CommandRunner, TreeEvidence } from "../evidence.ts";
import { findingsInDiff } from "../findings/in_diff.ts";
import { type ChangedPart, partsOf } from "../findings/parts.ts";
import { type SplitChange, splitChanges } from "../findings/split.ts";
import { unshippedFindings } from "../findings/unshipped.ts";
import type { CommandResult } from "../receipts.ts";
import { failuresOf } from "../results/failures.ts";
import { testsRun } from "../results/tests.ts";
import { sparedChecks } from "../spared.ts";
import { settingsAtBaseline } from "./base_settings.ts";
import { bypassedAssertions } from "./bypassed.ts";
import { failureNames } from "./compare.ts";
import { flakyFindings } from "./flaky.ts";
import { findingKey, type Judgement, storeJudgement } from "./judgement.ts";
import {
  type Shown,
  type Trial,
  tryBaseline,
  tryOldSource,
  tryOldTests,
  tryRefactor,
  untriedFinding,
} from "./mixtures.ts";
import { statedCounts } from "./plain_output.ts";
import { presentResults, receiptsOn } from "./present.ts";
import { earlyExits, switchedOffTests } from "./switches.ts";
import { droppedRows } from "./table_rows.ts";
import { weakenedAssertions } from "./weakened.ts";

export interface JudgeOptions {
  evidence: TreeEvidence;
  baseline: Baseline;
  kind: WorkKind;
  runner: CommandRunner;
  progress?(text: string): void;
  /** `false` does not ask for a check that fails on the old source. */
  wantsProof?: boolean;
  /** The names of the checks to judge; by default all. */
  only?: string[];
}

const NO_TEST_RAN: WorkFinding = { kind: "tests-changed", message: "The checks ran no test." };
const DEFINES_ASSERTION = /\b(?:def|func|fn|function|const|void) (?:[aA]ssert|expect)[A-Z_]|\*testing\.T\b/;

/** Runs what lacks a receipt, and stores the judgement. Throws if the checks cannot vouch for the present source. */
export async function judgeChange(options: JudgeOptions): Promise<Judgement> {
  const { evidence, baseline, kind, runner, wantsProof = true } = options;
  const present = await presentResults(evidence, runner, options.only);
  const { source } = await evidence.status();
  const shown = await compareOrGiveUp(options, present);
  const findings = [
    ...shown.flatMap(({ findings }) => findings),
    ...flakyFindings(present, receiptsOn(evidence.tree, source)),
  ];
  const testCount = countOfTests(present);
  const notes = shown.flatMap(({ note }) => note ?? []);
  if (present.length && testCount === undefined) {
    notes.push("No check gives each test's result, so only exit codes count.");
  }
  const judgement = {
    source,
    kind,
    findings: [...new Map(findings.map((finding) => [findingKey(finding), finding])).values()],
    newFailures: shown.flatMap(({ newFailures = [] }) => newFailures),
    notes,
    testCount,
  };
  // A gate would take a judgement that asked for no proof for one that found it.
  if (wantsProof) await storeJudgement(evidence, baseline, judgement);
  return judgement;
}

async function compareOrGiveUp(options: JudgeOptions, present: CommandResult[]): Promise<Shown[]> {
  const { evidence, baseline } = options;
  try {
    return await compareWith(await changesSince(evidence.tree, baseline, await evidence.source()), options, present);
  } catch (error) {
    if (!(error instanceof LostBaselineError)) throw error;
    const newFailures = present.flatMap((result) => failureNames(result));
    return [{ findings: [untriedFinding("the baseline", error.message)], newFailures }];
  }
}

async function compareWith(changes: ChangedFile[], options: JudgeOptions, present: CommandResult[]): Promise<Shown[]> {
  const { evidence, baseline, progress } = options;
  const { tree } = evidence;
  const { checks, added, settings: presentSettings } = await evidence.checks();
  const settings = await settingsAtBaseline(tree, changes);
  const project = { root: tree.root, checks, files: [...(await (await evidence.source()).files()).keys()] };
  const split = await splitChanges(changes, settings, project, options.kind);
  const parts = await partsOf(changes, settings, project);
  const testEdits = parts.filter(({ role }) => role === "test");
  const trial: Trial = {
    tree,
    baseline,
    changed: changes.map(({ path }) => path),
    split,
    parts,
    testEdits,
    checks,
    addedChecks: added.map(({ name }) => name),
    present,
    deadline: Date.now() + presentSettings.workflow.compare_timeout_seconds * 1000,
    progress,
  };

  const onBaseline = await tryBaseline(trial);
  // A new failure keeps the work open whatever else is found, so the other runs would only make the agent wait.
  const isAnyAccepted = (await evidence.status()).checks.some(({ state }) => state === "accepted");
  if (onBaseline.newFailures?.length && !isAnyAccepted) return [onBaseline];

  // A check that the change does not affect would only do in each mixture what it did here.
  const spared = sparedChecks(await evidence.checks(), trial.changed).map(({ name }) => name);
  const affected = { ...trial, present: present.filter(({ name }) => !spared.includes(name)) };
  const onOldTests = await tryOldTests(affected);
  const proof = await seekProof(affected, options);
  const unshipped = await unshippedFindings(changes, settings, trial);

  const asserting = [...testEdits, ...parts.filter(isTestHelper)];
  const areCounted = countOfTests(present) !== undefined;
  const weakened = [
    ...weakenedAssertions(asserting),
    ...bypassedAssertions(asserting),
    ...droppedRows(testEdits),
    ...switchedOffTests(testEdits, areCounted),
    ...areCounted ? [] : earlyExits(parts.filter(({ role }) => role === "source")),
  ];
  const inDiff = [
    // Where a run has shown that the tests changed, that one question covers their lines too.
    ...onOldTests.findings.some(({ kind }) => kind === "tests-changed") ? [] : weakened,
    ...await findingsInDiff(changes, settings, project),
  ];
  const passes = present.every((result) => !failuresOf(result).length);
  const needsTests = changes.length > split.prose.length;
  const stated = present.flatMap((result) => statedCounts(result)?.ran ?? []);
  const count = countOfTests(present) ?? (stated.length ? Math.max(...stated) : undefined);
  const ranNoTest = passes && needsTests && count === 0;
  const [uncovered] = uncoveredNotes(uncoveredSource(checks, trial.changed, settings));
  return [onBaseline, onOldTests, proof, { findings: unshipped, note: uncovered }, {
    findings: ranNoTest ? [NO_TEST_RAN, ...inDiff] : inDiff,
  }];
}

/** A helper of the tests can live among the source. Loosening it would even pass for proof, as the old one fails. */
function isTestHelper({ role, before = "" }: ChangedPart): boolean {
  return role === "source" && DEFINES_ASSERTION.test(before);
}

async function seekProof(trial: Trial, { kind, wantsProof = true }: JudgeOptions): Promise<Shown> {
  if (!trial.split.source.length) return { findings: [], note: withoutSource(trial.split, trial.changed) };
  if (!wantsProof || !trial.present.length) return { findings: [] };
  return kind === "refactor" ? await tryRefactor(trial) : await tryOldSource(trial);
}

function withoutSource({ tests, configuration, prose }: SplitChange, changed: string[]): string {
  if (!changed.length) return "Nothing changed.";
  const roles = Object.entries({ tests, configuration, prose }).filter(([, paths]) => paths.length > 0);
  return `No source changed, only ${listed(roles.map(([role]) => role)) || "versions or descriptions"}.`;
}

function countOfTests(results: CommandResult[]): number | undefined {
  const counts = results.flatMap(({ tests }) => tests ? [testsRun(tests)] : []);
  return counts.length ? counts.reduce((sum, count) => sum + count) : undefined;
}
