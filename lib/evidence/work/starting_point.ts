/** What a cycle or goal is compared with. */
import type { Baseline } from "../../model/baseline.ts";
import type { ClosedCycle } from "../../model/cycle.ts";
import { isOpenGoal } from "../../model/goal.ts";
import type { StartingPoint } from "../../model/starting_point.ts";
import { lastPromptAt } from "../../session/prompts.ts";
import type { Session } from "../../session/session.ts";
import { headCommit } from "../../tree/changed.ts";
import { type ChangedFile, changesSince } from "../baseline/changes.ts";
import { LostBaselineError } from "../baseline/snapshots.ts";
import { baselineAtRef, type BaselineOptions, takeBaseline } from "../baseline/take.ts";
import type { TreeEvidence } from "../evidence.ts";
import type { Tree } from "../tree.ts";

/** The tree as it is now. */
export async function takeStartingPoint(
  evidence: TreeEvidence,
  lasts?: BaselineOptions["lasts"],
): Promise<StartingPoint> {
  const { tree } = evidence;
  const { source } = await evidence.status();
  const { changedScripts } = await evidence.checks();
  const commit = await headCommit(tree.root, tree.env);
  const baseline = await takeBaseline(tree, { lasts, source: await evidence.source() });
  return { baseline, root: tree.root, commit, source, changedScripts };
}

/**
 * Where new work begins. Edits between a goal's cycles, and those of work that the agent has only just given up, have
 * not been judged, so the new work answers for them.
 */
export async function startingPointFor(session: Session, evidence: TreeEvidence): Promise<StartingPoint> {
  const { goal } = session.work();
  const isJustAbandoned = goal?.status === "abandoned" && (goal.endedAt ?? 0) > lastPromptAt(session);
  const ofGoal = isOpenGoal(goal) || isJustAbandoned ? goal?.start : undefined;
  const unjudged = justAbandonedCycle(session)?.start ?? ofGoal;
  return unjudged ?? await takeStartingPoint(evidence);
}

/** The cycle that the agent has abandoned since a person last spoke. */
export function justAbandonedCycle(session: Session): ClosedCycle | undefined {
  const { closed } = session.work();
  return closed?.outcome === "abandoned" && closed.at > lastPromptAt(session) ? closed : undefined;
}

/** Another worktree never had the uncommitted files of the first, so there the baseline is the commit. */
export async function baselineIn(tree: Tree, { baseline, root, commit }: StartingPoint): Promise<Baseline> {
  return tree.root === root || !commit ? baseline : await baselineAtRef(tree.root, commit, tree.env);
}

/** The files that differ from the baseline, or `undefined` if there is none to compare with. */
export async function changesOf(evidence: TreeEvidence, start?: StartingPoint): Promise<ChangedFile[] | undefined> {
  const { tree } = evidence;
  try {
    return start && await changesSince(tree, await baselineIn(tree, start), await evidence.source());
  } catch (error) {
    if (error instanceof LostBaselineError) return undefined;
    throw error;
  }
}
