/** What the checks have shown about a turn's change. It runs nothing, so hooks can ask. */
import type { CheckState } from "../../model/done.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { type Check, commandLine } from "../../model/pins.ts";
import type { Session } from "../../session/session.ts";
import { isAcceptedFailure } from "../accepted.ts";
import type { TreeEvidence } from "../evidence.ts";
import { findingsInDiff } from "../findings/in_diff.ts";
import { splitChanges } from "../findings/split.ts";
import { resultOfRun } from "../receipts.ts";
import { isStoredCommand } from "../stored_command.ts";
import { treeDocument } from "../tree.ts";
import { turnChange, type TurnComparison } from "./change.ts";
import { storedTurnJudgement } from "./judgement.ts";
import { latestOwnRun } from "./own_runs.ts";
import { TURN_START } from "./start.ts";

export interface TurnCheck {
  name: string;
  /** On the present source. */
  state: CheckState["state"];
  /** Only the agent's own run says so. */
  isOwnRun: boolean;
  /** How long its latest run took, if that makes it a slow check. */
  slowMs?: number;
}

export interface TurnFacts {
  source: string;
  /** Those that the change concerns. */
  checks: TurnCheck[];
  /** The project has other checks too. */
  sparesChecks: boolean;
  /** The changed source that no check covers. */
  uncovered: string[];
  /** Why the checks cannot vouch for anything. */
  obstacles: string[];
  /** This turn changed a script that a check runs. */
  hasChangedScripts: boolean;
  /** Whether the tree at the prompt is known. */
  hasBaseline: boolean;
  /** `belay check` has compared the present source with that tree. */
  isJudged: boolean;
  /** Existing tests or check configuration changed, so a pass says little until it is judged. */
  hasAlteredTests: boolean;
  newFailures: string[];
  findings: WorkFinding[];
  testCount?: number;
}

/** `undefined` if no check has anything to say about this turn. */
export async function gatherTurnFacts(session: Session, evidence: TreeEvidence): Promise<TurnFacts | undefined> {
  const change = await turnChange(session, evidence);
  if (!change) return undefined;
  const { comparison } = change;
  const { source, obstacles } = await evidence.status();
  const { checks, acceptedFailures, changedScripts } = await evidence.checks();
  const changedBefore = session.get(TURN_START)?.changedScripts ?? [];
  const judgement = comparison && await storedTurnJudgement(evidence, comparison.baseline);
  const diff = comparison && await readDiff(evidence, comparison);
  return {
    source,
    checks: await Promise.all(change.checks.map((check) => stateOf(check, session, evidence))),
    sparesChecks: change.checks.length < checks.length,
    uncovered: change.uncovered,
    obstacles,
    hasChangedScripts: changedScripts.some((script) => !changedBefore.includes(script)),
    hasBaseline: comparison !== undefined,
    isJudged: judgement !== undefined,
    hasAlteredTests: diff?.hasAlteredTests ?? false,
    newFailures: judgement?.newFailures.filter((name) => !isAcceptedFailure(acceptedFailures, name, source)) ?? [],
    findings: judgement?.findings ?? await diff?.findings() ?? [],
    testCount: judgement?.testCount,
  };
}

async function readDiff(evidence: TreeEvidence, { files, settings }: TurnComparison) {
  const { checks } = await evidence.checks();
  const present = await (await evidence.source()).files();
  const project = { root: evidence.tree.root, checks, files: [...present.keys()] };
  const { altered } = await splitChanges(files, settings, project);
  return { hasAlteredTests: altered.length > 0, findings: () => findingsInDiff(files, settings, project) };
}

async function stateOf(check: Check, session: Session, evidence: TreeEvidence): Promise<TurnCheck> {
  const { tree } = evidence;
  const { checks } = await evidence.status();
  const { settings } = await evidence.checks();
  const { name } = check;
  const state = checks.find((known) => known.name === name)?.state ?? "unrun";
  const ownRun = latestOwnRun(session, tree.root, check);
  const latest = treeDocument(tree).readOrEmpty().runs.find((run) => isStoredCommand(run.command, commandLine(check)));
  const ms = (latest && resultOfRun(tree.store, latest)?.ms) ?? 0;
  const slowMs = ms > settings.workflow.slow_check_seconds * 1000 ? ms : undefined;
  const stands = state === "unrun" && ownRun && ownRun.source === await evidence.sourceFor(check);
  if (!stands) return { name, state, isOwnRun: false, slowMs };
  return { name, state: ownRun.passed ? "passed" : "failed", isOwnRun: true, slowMs };
}
