/** Puts the files and the workflow back as they were at a checkpoint, in a way that can be undone. */
import { BelayError, isWriteDenied, messageOf } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import { switchSince } from "../../checkpoint/branch.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import { planRestore } from "../../checkpoint/restore.ts";
import { saveCheckpoint } from "../../checkpoint/save.ts";
import { takeSnapshot } from "../../checkpoint/snapshot.ts";
import { StateError } from "../../state/store.ts";
import type { Shadow } from "../../tree/shadow.ts";
import type { CheckpointedTree } from "./checkpointed_tree.ts";
import { type RestoreDialogue, type RestorePreview, seekConsent } from "./restore_consent.ts";
import { filesOf, unsavedPresent } from "./restore_wording.ts";
import { reviveWork } from "./revive.ts";
import { rewindWork } from "./rewind.ts";
import { sessionsIn } from "./trees.ts";
import { beforeRestoring } from "./wording.ts";
import { attachWork } from "./work_files.ts";

export interface FinishedRestore extends RestorePreview {
  /** Holds the files as they were before the restore. */
  undo: Checkpoint;
  undoHint: string;
  /** A line for each cycle that was set back. */
  workflow: string[];
}

/** What a restore would do. Without `paths`, it covers the whole tree. */
export async function previewRestore(
  { vault }: CheckpointedTree,
  target: Checkpoint,
  paths: string[],
): Promise<RestorePreview> {
  const switched = await switchSince(target, vault.root, vault.env);
  return await vault.read(async (shadow) => {
    const present = await takeSnapshot(vault, shadow);
    const plan = await planRestore(shadow, present, target, paths);
    return { target, files: filesOf(plan), switched };
  });
}

/** With `paths`, only those files are restored, and the workflow stays. */
export async function restoreCheckpoint(
  tree: CheckpointedTree,
  target: Checkpoint,
  paths: string[],
  dialogue: RestoreDialogue,
): Promise<FinishedRestore> {
  const { vault, hint } = tree;
  const switched = await switchSince(target, vault.root, vault.env);
  await savePresent(tree, target);
  return await vault.read(async (shadow) => {
    const present = await takeSnapshot(vault, shadow);
    const plan = await planRestore(shadow, present, target, paths);
    const undo = vault.list().find((checkpoint) => checkpoint.tree === present.tree && !checkpoint.partial);
    if (!undo) throw new BelayError(unsavedPresent(hint(`checkpoint restore ${target.id}`)));

    const preview = { target, files: filesOf(plan), switched };
    seekConsent(tree, preview, dialogue);

    const undoHint = `To undo: ${hint(`checkpoint restore ${undo.id}`)}`;
    try {
      await plan.apply();
      const workflow = paths.length > 0 ? [] : await restoreWork(shadow, tree, target);
      return { ...preview, undo, undoHint, workflow };
    } catch (cause) {
      throw new BelayError(`${messageOf(cause)}\nThe restore did not finish. ${undoHint}`, { cause });
    }
  });
}

async function savePresent({ vault, session }: CheckpointedTree, target: Checkpoint): Promise<void> {
  const attach = () => attachWork(vault.root, vault.env, session);
  try {
    await saveCheckpoint(vault, { why: beforeRestoring(target.id), session: session?.id, attach });
  } catch (error) {
    // A sandbox forbids this, but there the hook before the command has done it.
    if (!isWriteDenied(error)) throw error;
  }
}

/** Gives a line for each cycle that was set back. */
async function restoreWork(
  shadow: Shadow,
  { vault, session }: CheckpointedTree,
  target: Checkpoint,
): Promise<string[]> {
  const said = [];
  const owners = session ? [session] : sessionsIn(vault.root, vault.env);
  for (const owner of owners) {
    try {
      if (session || owner.record.hasWork) await reviveWork(owner, [vault]);
      const cycle = await rewindWork(shadow, target, owner);
      if (cycle) said.push(`The cycle ${quoted(cycle.task)} is in ${cycle.phase}, with its plan of that time.`);
    } catch (error) {
      if (!(error instanceof StateError)) throw error;
      said.push(`The workflow was not set back: ${error.message}`);
    }
  }
  return said;
}
