/** Takes back what the last changing turn did, and leaves the files alone that it did not touch. */
import { BelayError } from "../../base/errors.ts";
import { isStampedSince } from "../../base/file_time.ts";
import { lstatOf } from "../../base/files.ts";
import type { Checkpoint, Turn } from "../../checkpoint/catalogue.ts";
import { changesBetween, type FileChange, type FileSet } from "../../checkpoint/changes.ts";
import { withCommittedFiles } from "../../checkpoint/committed.ts";
import { type CopiedFile, differingCopies, withSpares } from "../../checkpoint/copies.ts";
import { planChosen } from "../../checkpoint/restore.ts";
import { type Snapshot, takeSnapshot } from "../../checkpoint/snapshot.ts";
import { checkpointsOf, markUndone } from "../../checkpoint/turns.ts";
import { headCommit } from "../../tree/changed.ts";
import type { Shadow } from "../../tree/shadow.ts";
import { assertTreeExists, type CheckpointedTree } from "./checkpointed_tree.ts";
import { shownPath } from "./describe.ts";
import { carryOut, type FinishedRestore, recordOrRequest, type Restoration } from "./restore.ts";
import { type RestoreDialogue, seekUndoConsent } from "./restore_consent.ts";
import { describeTurn, type TurnReport } from "./undo_wording.ts";
import { BEFORE_UNDO } from "./wording.ts";

export type FinishedUndo = FinishedRestore & TurnReport;

export async function undoLastTurn(tree: CheckpointedTree, dialogue: RestoreDialogue): Promise<FinishedUndo> {
  const { vault, hint } = tree;
  assertTreeExists(tree);
  const done = await vault.read(async (shadow) => {
    const found = await lastChangingTurn(shadow, tree);
    if (!found) {
      throw new BelayError(`No turn is left to undo in ${vault.root}. See \`${hint("checkpoint list")}\`.`);
    }
    const { report, restoration } = found;
    const restored = await carryOut(shadow, tree, restoration, (preview) => {
      dialogue.show(`${describeTurn(report, preview.files)}\n`);
      seekUndoConsent(preview, report.overwritten, dialogue);
    });
    return { ...restored, ...report };
  });
  await recordOrRequest(tree, () => markUndone(vault, done.turn.id), "undone", done.turn.id);
  return done;
}

interface PlannedUndo {
  report: TurnReport;
  restoration: Restoration;
}

async function lastChangingTurn(shadow: Shadow, tree: CheckpointedTree): Promise<PlannedUndo | undefined> {
  const turns = tree.vault.turns();
  if (turns.every(({ undoneAt }) => undoneAt)) return undefined;
  const present = await takeSnapshot(tree.vault, shadow);
  for (const [index, turn] of turns.entries()) {
    const planned = !turn.undoneAt && await planUndo(shadow, tree, present, turn, turns[index - 1]);
    if (planned) return planned;
  }
}

/** Gives nothing if the turn changed no file, or every file is as it was before it. */
async function planUndo(
  shadow: Shadow,
  { vault, hint }: CheckpointedTree,
  present: Snapshot,
  turn: Turn,
  next: Turn | undefined,
): Promise<PlannedUndo | undefined> {
  const known = vault.list();
  const whole = (id: string | undefined) => known.find((checkpoint) => checkpoint.id === id && !checkpoint.partial);
  const saved = known.find(({ id }) => id === turn.start);
  if (!saved) return undefined;
  const recordedEnd = whole(turn.end?.id);
  const end: FileSet = recordedEnd ?? whole(next?.start) ?? present;
  const { checkpoint: start, converted } = saved.partial && turn.commit
    ? await withCommittedFiles(shadow, saved, turn.commit, end)
    : { checkpoint: saved, converted: [] };

  const changes = await changesBetween(shadow, start, end);
  const changed = new Set(pathsOf(changes));
  // The checkpoint may be older than the turn.
  const target: Checkpoint = { ...start, at: turn.at };
  const plan = await planChosen(shadow, present, target, (path) => changed.has(path), known);
  const withTouched = withSpares(saved, (path) => turn.touched?.includes(path) ?? true);
  const copies = await differingCopies(shadow, [withTouched, ...checkpointsOf(turn, known.toReversed())]);
  if (plan.changes.length + copies.length + converted.length === 0) return undefined;

  const later = pathsOf(await changesBetween(shadow, end, present));
  const undone = new Set(pathsOf(plan.changes));
  const named = ({ path }: CopiedFile) => shownPath(vault.root, path);
  const editedCopies = copies.filter((copy) => isStampedSince(modifiedAt(copy.path), turn.end?.at ?? Infinity));
  const report = {
    turn,
    changes: [...changes, ...copies.map((copy) => ({ kind: kindOf(copy), path: named(copy) }))],
    overwritten: [...later.filter((path) => undone.has(path)), ...editedCopies.map(named)],
    kept: later.filter((path) => !changed.has(path)),
    converted,
    hasEnd: recordedEnd !== undefined,
    hasWholeStart: !saved.partial,
    hasNewCommit: turn.commit !== await headCommit(vault.root, vault.env),
  };
  const restoration = { target, tree: { present, plan }, copies, rewindsWork: true };
  return { report, restoration: { ...restoration, why: BEFORE_UNDO, command: hint("undo") } };
}

function pathsOf(changes: FileChange[]): string[] {
  return changes.map(({ path }) => path);
}

function kindOf({ path }: CopiedFile): FileChange["kind"] {
  return lstatOf(path) ? "changed" : "removed";
}

function modifiedAt(path: string): number {
  return lstatOf(path)?.mtime?.getTime() ?? 0;
}
