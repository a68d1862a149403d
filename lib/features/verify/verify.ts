/** `belay verify`: the judgement of a working tree against a ref, with no session, hook or installation. */
import type { Env } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { askGit } from "../../base/git.ts";
import { projectRoot } from "../../base/repository.ts";
import { changesSince } from "../../evidence/baseline/changes.ts";
import { baselineAtRef } from "../../evidence/baseline/take.ts";
import { type CommandRunner, TreeEvidence } from "../../evidence/evidence.ts";
import { NOT_STARTED } from "../../evidence/judge/flaky.ts";
import { judgeChange } from "../../evidence/judge/judge.ts";
import type { Judgement } from "../../evidence/judge/judgement.ts";
import { presentResults } from "../../evidence/judge/present.ts";
import { changedDeclarations, pinChecks, pinsOf } from "../../evidence/resolve.ts";
import type { Tree } from "../../evidence/tree.ts";
import { NO_CHECKS } from "../../model/done.ts";
import type { WorkFinding, WorkKind } from "../../model/findings.ts";
import type { Pins } from "../../model/pins.ts";
import { loadSettings, SETTINGS_FILE } from "../../settings/load.ts";
import { PROJECT_STORE, projectStore } from "../../state/store.ts";
import { checksOnBase } from "./base_checks.ts";

export interface VerifyOptions {
  cwd: string;
  env: Env;
  base: string;
  kind: WorkKind;
  runner: CommandRunner;
  progress?(text: string): void;
}

export interface Verification extends Judgement {
  outcome: "verified" | "qualified" | "failed";
  /** The ref as it was given, and the merge base. */
  base: string;
  commit?: string;
}

const REFACTOR_HINT = "If the change is meant to keep behaviour as it is, pass --kind refactor.";

export async function verifyChange({ cwd, env, base, kind, runner, progress }: VerifyOptions): Promise<Verification> {
  const root = projectRoot(cwd, env);
  const baseline = await baselineAtRef(root, base, env);
  await assertStoreIsUntracked(root, env);
  const store = projectStore(root);
  const tree: Tree = { root, store, cache: store, env };

  const settings = loadSettings(root, env);
  const baseChecks = await checksOnBase(tree, await changesSince(tree, baseline));
  const declaredNow = pinChecks(root, settings, env);
  // The scripts behind the base's checks are taken as they are now. A run of the old ones judges their edits.
  const pins = pinsOf(baseChecks, root, settings);
  const evidence = new TreeEvidence(tree, undefined, undefined, pins);
  const { checks, obstacles } = await evidence.checks();
  if (!checks.length) throw new BelayError(obstacles[0] ?? NO_CHECKS);

  // Dependencies and services are no part of the source, so an earlier receipt may be out of date.
  await evidence.runChecks(runner, "all");
  const judgement = await judgeChange({ evidence, baseline, kind, runner, progress });
  const findings = [...swappedChecks(pins, declaredNow), ...judgement.findings];
  const outcomeIfPassing = findings.length ? "qualified" : "verified";
  // A job that forgot to install its runner fails alike on the base, and must not turn green for that.
  const unstarted = (await presentResults(evidence, runner)).filter(({ exitCode }) => NOT_STARTED.includes(exitCode));
  const newFailures = [...new Set([...judgement.newFailures, ...unstarted.map(({ name }) => name)])];
  const outcome = newFailures.length ? "failed" : outcomeIfPassing;
  const isUnproved = findings.some(({ kind }) => kind === "unproved");
  const notes = isUnproved ? [...judgement.notes, REFACTOR_HINT] : judgement.notes;
  return { outcome, base, commit: baseline.commit, ...judgement, newFailures, findings, notes };
}

/** Receipts and cached runs that came with the change could say anything. */
async function assertStoreIsUntracked(root: string, env: Env): Promise<void> {
  if (!await askGit(root, ["ls-files", "--", `:(icase)${PROJECT_STORE}`], env)) return;
  throw new BelayError(`Git tracks files in ${PROJECT_STORE}/. Run \`git rm -r ${PROJECT_STORE}\` and commit that.`);
}

function swappedChecks(onBase: Pins, now: Pins): WorkFinding[] {
  return changedDeclarations(onBase, now).map((change) => ({
    kind: "tests-changed",
    message: `In ${SETTINGS_FILE} or the project's manifests, ${change}. The base's check was run.`,
  }));
}
