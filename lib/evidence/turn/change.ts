/** What a turn changed that a check could care about. It runs nothing, so hooks can ask. */
import { findRepository } from "../../base/repository.ts";
import type { Baseline } from "../../model/baseline.ts";
import type { Check } from "../../model/pins.ts";
import type { Session } from "../../session/session.ts";
import { EDITED_THIS_TURN } from "../../session/state.ts";
import type { Settings } from "../../settings/load.ts";
import { type ChangedFile, changesSince } from "../baseline/changes.ts";
import { LostBaselineError } from "../baseline/snapshots.ts";
import { affectedChecks, uncoveredSource } from "../coverage.ts";
import type { TreeEvidence } from "../evidence.ts";
import { settingsAtBaseline } from "../judge/base_settings.ts";
import type { Tree } from "../tree.ts";
import { baselineIn } from "../work/starting_point.ts";
import { type PromptTree, TURN_START } from "./start.ts";

export interface TurnComparison {
  baseline: Baseline;
  files: ChangedFile[];
  /** As they were at the prompt. */
  settings: Settings;
}

export interface TurnChange {
  /** The checks that the change concerns. */
  checks: Check[];
  /** The changed source that no check covers. */
  uncovered: string[];
  /** Missing if the tree at the prompt is not known, as when it could not be read in time. */
  comparison?: TurnComparison;
}

/** `undefined` if no check has anything to say about this turn. */
export async function turnChange(session: Session, evidence: TreeEvidence): Promise<TurnChange | undefined> {
  const start = session.get(TURN_START);
  const hasEdited = session.get(EDITED_THIS_TURN);
  // Another worktree differs from the prompt's tree without anybody's doing.
  if (start?.root !== evidence.tree.root && !hasEdited) return undefined;
  const { checks } = await evidence.checks();
  if (!checks.length) return undefined;
  const { source } = await evidence.status();
  // A cycle or goal that closed on this source has told the user all about it.
  if (source === start?.source || source === session.work().lastJudged?.source) return undefined;

  const comparison = start && await compareWithStart(evidence, start);
  if (!comparison) return hasEdited ? { checks, uncovered: [] } : undefined;
  const paths = comparison.files.map(({ path }) => path);
  const affected = affectedChecks(checks, paths, comparison.settings);
  const uncovered = uncoveredSource(checks, paths, comparison.settings);
  return affected.length || uncovered.length ? { checks: affected, uncovered, comparison } : undefined;
}

async function compareWithStart(evidence: TreeEvidence, start: PromptTree): Promise<TurnComparison | undefined> {
  const { tree } = evidence;
  if (!sharesHistory(tree, start)) return undefined;
  try {
    const baseline = await baselineIn(tree, start);
    const files = await changesSince(tree, baseline, await evidence.source());
    return { baseline, files, settings: await settingsAtBaseline(tree, files) };
  } catch (error) {
    if (error instanceof LostBaselineError) return undefined;
    throw error;
  }
}

function sharesHistory({ root }: Tree, start: PromptTree): boolean {
  if (root === start.root) return true;
  return start.commit !== undefined && findRepository(root)?.commonDir === findRepository(start.root)?.commonDir;
}
