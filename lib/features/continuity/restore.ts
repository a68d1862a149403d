/** Puts the files and the workflow back as they were at a checkpoint, in a way that can be undone. */
import { resolve } from "@std/path/posix";
import { BelayError, isWriteDenied, messageOf } from "../../base/errors.ts";
import { lstatOf } from "../../base/files.ts";
import { isInside } from "../../base/folders.ts";
import { quoted } from "../../base/text.ts";
import { switchSince } from "../../checkpoint/branch.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import { EMPTY_TREE } from "../../checkpoint/changes.ts";
import {
  canCopy,
  canWriteBack,
  type CopiedFile,
  differingCopies,
  holdsOnlyCopies,
  withSpares,
  writeBack,
} from "../../checkpoint/copies.ts";
import { savePartial } from "../../checkpoint/partial.ts";
import { planRestore, type RestorePlan } from "../../checkpoint/restore.ts";
import { saveCheckpoint } from "../../checkpoint/save.ts";
import { type Snapshot, takeSnapshot } from "../../checkpoint/snapshot.ts";
import { markRestored } from "../../checkpoint/turns.ts";
import type { Vault } from "../../checkpoint/vault.ts";
import { leaveRequest } from "../../session/requests.ts";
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
  /** Holds the files as they were before the restore. Absent only if no file was there to be saved. */
  undo?: Checkpoint;
  undoHint?: string;
  /** A line for each cycle that was set back. */
  workflow: string[];
}

/** All that a restore or an undo is about to do. */
export interface Restoration {
  target: Checkpoint;
  /** Absent where only copies are restored, so that the tree is not even read. */
  tree?: { present: Snapshot; plan: RestorePlan };
  copies: CopiedFile[];
  rewindsWork: boolean;
  /** The label of the checkpoint that saves the present, and the command to suggest if none can be taken. */
  why: string;
  command: string;
}

/** What a restore would do. Without `paths`, it covers the whole tree. */
export function previewRestore(tree: CheckpointedTree, target: Checkpoint, paths: string[]): Promise<RestorePreview> {
  const { root, env } = tree.vault;
  return tree.vault.read(async (shadow) => {
    const restoration = await planRestoration(shadow, tree, target, paths);
    const files = filesOf(root, restoration.tree?.plan, restoration.copies);
    return { target, files, switched: restoration.tree && await switchSince(target, root, env) };
  });
}

/** With `paths`, only those files are restored, and the workflow stays. */
export async function restoreCheckpoint(
  tree: CheckpointedTree,
  target: Checkpoint,
  paths: string[],
  dialogue: RestoreDialogue,
): Promise<FinishedRestore> {
  Deno.mkdirSync(tree.vault.root, { recursive: true });
  const done = await tree.vault.read(async (shadow) => {
    const restoration = await planRestoration(shadow, tree, target, paths);
    return await carryOut(shadow, tree, restoration, (preview) => seekConsent(tree, preview, dialogue));
  });
  if (paths.length === 0 && !target.partial) {
    await recordOrRequest(tree, () => markRestored(tree.vault, target), "restored", target.id);
  }
  return done;
}

async function planRestoration(
  shadow: Shadow,
  { vault, hint }: CheckpointedTree,
  checkpoint: Checkpoint,
  paths: string[],
): Promise<Restoration> {
  const absolute = (path: string) => resolve(vault.root, path);
  const target = withSpares(checkpoint, (file) => paths.map(absolute).includes(file));
  const isChosen = (file: string) => paths.length === 0 || paths.some((path) => isInside(absolute(path), file));
  const copies = (await differingCopies(shadow, [target])).filter(({ path }) => isChosen(path));
  const common = { target, copies, why: beforeRestoring(target.id), command: hint(`checkpoint restore ${target.id}`) };
  const treePaths = paths.filter((path) => !target.copies?.some((copy) => copy.path === absolute(path)));
  const namesOnlyCopies = paths.length > 0 ? treePaths.length === 0 : holdsOnlyCopies(target);
  if (namesOnlyCopies) return { ...common, rewindsWork: false };

  const present = await takeSnapshot(vault, shadow);
  const plan = await planRestore(shadow, present, target, treePaths, vault.list());
  const wasDeleted = paths.length === 0 && present.tree === EMPTY_TREE;
  const borrowed = wasDeleted ? await borrowedCopies(shadow, vault, plan, copies) : [];
  return { ...common, copies: [...copies, ...borrowed], tree: { present, plan }, rewindsWork: paths.length === 0 };
}

/** A deleted project has lost its ignored files too. Each comes back from the newest checkpoint that has a copy. */
async function borrowedCopies(
  shadow: Shadow,
  vault: Vault,
  plan: RestorePlan,
  own: CopiedFile[],
): Promise<CopiedFile[]> {
  const taken = [...own, ...plan.changes].map(({ path }) => resolve(vault.root, path));
  const isFree = (path: string) =>
    !lstatOf(path) && !taken.some((other) => isInside(other, path) || isInside(path, other));
  const copies = await differingCopies(shadow, vault.list().map((checkpoint) => withSpares(checkpoint, () => true)));
  const missing = copies.filter(({ path }) => isInside(vault.root, path) && isFree(path));
  return missing.map((copy) => ({ ...copy, isBorrowed: true }));
}

/** Saves the present, lets `consent` object by throwing, and then changes the files. */
export async function carryOut(
  shadow: Shadow,
  tree: CheckpointedTree,
  restoration: Restoration,
  consent: (preview: RestorePreview) => void,
): Promise<FinishedRestore> {
  const { vault, hint } = tree;
  const { target, copies } = restoration;
  const saved = await savePresent(tree, restoration);
  const presentTree = restoration.tree?.present.tree;
  const holdsPresent = (checkpoint: Checkpoint) => checkpoint.tree === presentTree && !checkpoint.partial;
  const undo = presentTree ? [saved ?? [], vault.list()].flat().find(holdsPresent) : saved;
  if (presentTree && !undo) throw new BelayError(unsavedPresent(restoration.command));

  const savedCopies = undo === saved ? saved?.copies ?? [] : [];
  const writable = copies.filter((copy) => canWriteBack(copy, savedCopies));
  const blocked = copies.filter((copy) => !writable.includes(copy));
  const switched = restoration.tree && await switchSince(target, vault.root, vault.env);
  const preview = { target, files: filesOf(vault.root, restoration.tree?.plan, writable, blocked), switched };
  consent(preview);

  const undoHint = undo && `To undo: ${hint(`checkpoint restore ${undo.id}`)}`;
  try {
    await restoration.tree?.plan.apply();
    // A question in a terminal can stay open for long, and git has checked only the tree's files again.
    const editedMeanwhile = saved ? await differingCopies(shadow, [saved]) : [];
    if (editedMeanwhile.length > 0) throw new BelayError(`${quoted(editedMeanwhile[0]!.path)} has just changed.`);
    writable.forEach(writeBack);
    const workflow = restoration.rewindsWork ? await restoreWork(shadow, tree, target) : [];
    return { ...preview, undo, undoHint, workflow };
  } catch (cause) {
    throw new BelayError(`${messageOf(cause)}\nThe restore did not finish. ${undoHint ?? ""}`, { cause });
  }
}

async function savePresent(
  { vault, session }: CheckpointedTree,
  { tree, copies, why }: Restoration,
): Promise<Checkpoint | undefined> {
  const request = { why, session: session?.id, copies: copies.map(({ path }) => path) };
  const attach = () => attachWork(vault.root, vault.env, session);
  try {
    if (tree) return (await saveCheckpoint(vault, { ...request, attach })).checkpoint;
    if (!request.copies.some((path) => canCopy(path, vault.limits))) return undefined;
    return await savePartial(vault, { ...request, onlyCopies: true, hasUnknownTargets: false });
  } catch (error) {
    // A sandbox forbids this, but there the hook before the command has saved the tree.
    if (!isWriteDenied(error)) throw error;
  }
}

/** Notes what was taken back. Where a sandbox forbids that, the hook after the command does it. */
export async function recordOrRequest(
  { session }: CheckpointedTree,
  record: () => Promise<void>,
  kind: "restored" | "undone",
  id: string,
): Promise<void> {
  try {
    await record();
  } catch (error) {
    if (!isWriteDenied(error)) throw error;
    if (session) await leaveRequest(session, kind, { id });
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
