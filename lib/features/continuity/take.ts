/** Takes checkpoints from a hook, which must never wait long. */
import { join } from "@std/path/posix";
import * as z from "zod/mini";
import { BelayError, messageOf } from "../../base/errors.ts";
import { ownExecutable } from "../../base/executable.ts";
import { lstatOf } from "../../base/files.ts";
import { isInside } from "../../base/folders.ts";
import { findRepository } from "../../base/repository.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import { savePartial } from "../../checkpoint/partial.ts";
import { isPruneDue } from "../../checkpoint/prune.ts";
import { saveCheckpoint, type SaveRequest } from "../../checkpoint/save.ts";
import { takeSnapshot } from "../../checkpoint/snapshot.ts";
import type { Vault } from "../../checkpoint/vault.ts";
import { LockBusyError } from "../../lock.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { notify, type Verdict } from "../../runtime/verdict.ts";
import type { SessionState } from "../../session/state.ts";
import { PROJECT_STORE } from "../../state/store.ts";
import { treeFor, vaultOf } from "./trees.ts";
import { type Trigger, triggerOf } from "./triggers.ts";
import {
  goesOnInBackground,
  onlyPartial,
  reasonFor,
  skippedFiles,
  STILL_SAVING,
  TAKEN_IN_BACKGROUND,
  uncommittedAt,
  unsavedCall,
} from "./wording.ts";
import { attachWork } from "./work_files.ts";

const CHECKPOINTED_THIS_TURN: SessionState<boolean> = {
  name: "continuity.checkpointed",
  lasts: "turn",
  schema: z.boolean,
};

/** The time for a whole checkpoint, and then for a partial one. Together they fit a hook's deadline. */
const WHOLE_MS = 1500;
const PARTIAL_MS = 2200;
/** A git index of this size lists some 3,000 files. Reading more would hold up the start of a session. */
const LARGE_INDEX_BYTES = 300_000;
/** After this long, so much may have changed that a snapshot is as slow as the first. */
const STALE_MS = 3_600_000;
/** A command can name any number of paths, and each costs a walk up its folders. */
const PATHS_EXAMINED = 50;

/** The verdict that holds a call which may destroy files, should its checkpoint fail or be late. */
const holds = new WeakMap<HookContext, Verdict>();

export const startFirstSnapshot: Handler<"session-start"> = {
  id: "start-first-snapshot",
  feature: "checkpoints",
  run: ({ cwd }, context) => prepareCheckpoints(cwd, context),
};

export const checkpointBeforeChange: Handler<"pre-tool-use"> = {
  id: "checkpoint-before-change",
  feature: "checkpoints",
  actors: "all",
  whenFailed: (context) => holds.get(context),
  async run({ call }, context) {
    const isFirst = !context.session.get(CHECKPOINTED_THIS_TURN);
    const mayNeedOne = call.kind === "shell" || call.kind === "patch" || (call.kind === "edit" && isFirst);
    if (!mayNeedOne || context.isRefused()) return;
    const trigger = triggerOf(call, await context.effects(), isFirst, context.env);
    if (trigger) return await checkpointBeforeCall(trigger, context);
  },
};

export const checkpointBeforeCompaction: Handler<"pre-compact"> = {
  id: "checkpoint-before-compaction",
  feature: "checkpoints",
  run: ({ cwd }, context) => checkpointAt(cwd, "before compaction", context),
};

/** Reads the tree at the start of a session, so that the first call that needs a checkpoint has only changes to save. */
async function prepareCheckpoints(folder: string, context: HookContext): Promise<void> {
  const root = treeFor(folder, context.session, context.env);
  if (!root) return;
  const vault = vaultOf(root, context.env, context.settings);
  const readAt = lstatOf(vault.index)?.mtime?.getTime() ?? 0;
  if (Date.now() - readAt < STALE_MS) return;
  if (isLargeRepository(root)) return saveInBackground(vault, TAKEN_IN_BACKGROUND, context);
  try {
    await vault.write((shadow) => takeSnapshot(vault, shadow), WHOLE_MS);
  } catch (error) {
    if (isLate(error)) saveInBackground(vault, TAKEN_IN_BACKGROUND, context);
    // What keeps checkpoints from being taken is reported when one is needed.
    else if (!(error instanceof BelayError)) throw error;
  }
}

function isLargeRepository(root: string): boolean {
  const repository = findRepository(root);
  const index = repository && lstatOf(`${repository.gitDir}/index`);
  return (index?.size ?? 0) > LARGE_INDEX_BYTES;
}

async function checkpointBeforeCall(trigger: Trigger, context: HookContext): Promise<(Verdict | undefined)[]> {
  const roots = treesTouched(trigger, context);
  if (roots.length === 0) return [];
  if (trigger.kind === "destruction") holds.set(context, unsavedCall(context.belay));
  if (!await context.session.set(CHECKPOINTED_THIS_TURN, true) && trigger.kind === "first-edit") return [];
  return await Promise.all(roots.map((root) => takeBeforeCall(root, trigger, context)));
}

function treesTouched(trigger: Trigger, { session, env }: HookContext): string[] {
  const { launchFolder } = session.record;
  const isOwnCommand = trigger.kind === "save" || trigger.kind === "restore";
  const paths = [...new Set(trigger.paths)];
  const laterOwnPath = paths.slice(PATHS_EXAMINED).find((path) => isInside(launchFolder, path)) ?? [];
  const roots = new Set<string>();
  for (const path of paths.slice(0, PATHS_EXAMINED).concat(laterOwnPath)) {
    const root = treeFor(path, session, env);
    const isState = isInside(join(launchFolder, PROJECT_STORE), path) && trigger.kind === "first-edit";
    if (root && !isState && (isOwnCommand || isInside(root, path) || isInside(path, root))) roots.add(root);
  }
  return [...roots];
}

async function takeBeforeCall(root: string, trigger: Trigger, context: HookContext): Promise<Verdict | undefined> {
  const vault = vaultOf(root, context.env, context.settings);
  if (trigger.kind !== "destruction" && trigger.kind !== "first-edit") {
    const lateWhy = trigger.kind === "save" ? `${reasonFor(trigger)} (${TAKEN_IN_BACKGROUND})` : TAKEN_IN_BACKGROUND;
    return await takeOrDefer(vault, { why: reasonFor(trigger) }, lateWhy, context);
  }
  const isDestruction = trigger.kind === "destruction";
  const targets = pathsInTree(root, isDestruction ? trigger.targets : trigger.paths);
  const request = { why: (lacking: string[]) => reasonFor(trigger, lacking), targets };
  let failure: unknown;
  try {
    return await takeWhole(vault, request, context);
  } catch (error) {
    failure = error;
  }
  if (isLate(failure)) saveInBackground(vault, TAKEN_IN_BACKGROUND, context);
  const hasUnknownTargets = isDestruction && trigger.hasUnknownTargets;
  const why = hasUnknownTargets ? uncommittedAt(trigger.command) : request.why;
  try {
    const partial = { ...sessionPart(vault, context), why, targets, hasUnknownTargets, timeMs: PARTIAL_MS };
    const checkpoint = await savePartial(vault, partial);
    if (isLate(failure)) return noticeOfSkipped(checkpoint, context);
    return notify(onlyPartial(messageOf(failure)), { once: "checkpoint-partial" });
  } catch (error) {
    if (!isLate(failure)) throw failure;
    throw isLate(error) ? new BelayError(STILL_SAVING) : error;
  }
}

/** Those of the absolute `paths` that concern the tree, relative to it. */
function pathsInTree(root: string, paths: string[]): string[] {
  if (paths.some((path) => isInside(path, root))) return [""];
  return [...new Set(paths)].filter((path) => isInside(root, path)).map((path) => path.slice(root.length + 1));
}

/** Takes a checkpoint of the tree that the session works on from `folder`, unless that is no project. */
export async function checkpointAt(
  folder: string,
  why: string,
  context: HookContext,
  id?: string,
): Promise<Verdict | undefined> {
  const root = treeFor(folder, context.session, context.env);
  if (!root) return;
  const vault = vaultOf(root, context.env, context.settings);
  return await takeOrDefer(vault, { why, id }, `${why} (${TAKEN_IN_BACKGROUND})`, context);
}

async function takeOrDefer(
  vault: Vault,
  request: SaveRequest,
  lateWhy: string,
  context: HookContext,
): Promise<Verdict | undefined> {
  try {
    return await takeWhole(vault, request, context);
  } catch (error) {
    if (!isLate(error)) throw error;
    saveInBackground(vault, lateWhy, context, request.id);
    return notify(goesOnInBackground(context.belay), { once: "checkpoint-late" });
  }
}

async function takeWhole(vault: Vault, request: SaveRequest, context: HookContext): Promise<Verdict | undefined> {
  const { checkpoint } = await saveCheckpoint(vault, { ...request, ...sessionPart(vault, context), timeMs: WHOLE_MS });
  if (isPruneDue(vault)) inBackground(vault, ["prune"]);
  return noticeOfSkipped(checkpoint, context);
}

function sessionPart({ root }: Vault, { session, env }: HookContext): Pick<SaveRequest, "session" | "attach"> {
  return { session: session.id, attach: () => attachWork(root, env, session) };
}

function noticeOfSkipped({ skipped }: Checkpoint, { settings }: HookContext): Verdict | undefined {
  if (skipped.length === 0) return;
  return notify(skippedFiles(skipped, settings), { once: "checkpoint-skipped" });
}

function isLate(error: unknown): boolean {
  return error instanceof LockBusyError || (error instanceof DOMException && error.name === "TimeoutError");
}

function saveInBackground(vault: Vault, why: string, { session }: HookContext, id?: string): void {
  inBackground(vault, ["save", `--session=${session.id}`, ...(id ? [`--id=${id}`] : []), "--", why]);
}

/** The child gets none of the hook's pipes, for which the harness would wait. */
function inBackground({ root }: Vault, words: string[]): void {
  const belay = ownExecutable();
  if (!belay) return;
  const args = ["checkpoint", ...words];
  new Deno.Command(belay, { args, cwd: root, stdin: "null", stdout: "null", stderr: "null" }).spawn().unref();
}
