/** Takes checkpoints from a hook, which must never wait long. */
import { randomId } from "../../base/digest.ts";
import { BelayError } from "../../base/errors.ts";
import { ownExecutable } from "../../base/executable.ts";
import { lstatOf } from "../../base/files.ts";
import { isLargeRepository } from "../../base/repository.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import { isPruneDue } from "../../checkpoint/prune.ts";
import { saveCheckpoint, type SaveRequest } from "../../checkpoint/save.ts";
import { takeSnapshot } from "../../checkpoint/snapshot.ts";
import type { Vault } from "../../checkpoint/vault.ts";
import { LockBusyError } from "../../lock.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { notify, type Verdict } from "../../runtime/verdict.ts";
import { TURN_PROMPT } from "../../session/state.ts";
import { treeFor, vaultOf } from "./trees.ts";
import { goesOnInBackground, skippedFiles, TAKEN_IN_BACKGROUND } from "./wording.ts";
import { attachWork } from "./work_files.ts";

/** The time for a whole checkpoint. */
const WHOLE_MS = 1500;
/** After this long, so much may have changed that a snapshot is as slow as the first. */
const STALE_MS = 3_600_000;

export const startFirstSnapshot: Handler<"session-start"> = {
  id: "start-first-snapshot",
  feature: "checkpoints",
  run: ({ cwd }, context) => prepareCheckpoints(cwd, context),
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
  const { notice } = await takeOrDefer(vault, { why, id }, `${why} (${TAKEN_IN_BACKGROUND})`, context);
  return notice;
}

/** Gives the id of the checkpoint, which is finished in the background if it takes too long. */
export async function takeOrDefer(
  vault: Vault,
  request: SaveRequest,
  lateWhy: string,
  context: HookContext,
): Promise<{ id: string; notice?: Verdict }> {
  try {
    const checkpoint = await takeWhole(vault, request, context);
    return { id: checkpoint.id, notice: noticeOfSkipped(checkpoint, context) };
  } catch (error) {
    if (!isLate(error)) throw error;
    const id = request.id ?? randomId();
    saveInBackground(vault, lateWhy, context, id);
    return { id, notice: notify(goesOnInBackground(context.belay), { once: "checkpoint-late" }) };
  }
}

export async function takeWhole(vault: Vault, request: SaveRequest, context: HookContext): Promise<Checkpoint> {
  const { checkpoint } = await saveCheckpoint(vault, { ...request, ...sessionPart(vault, context), timeMs: WHOLE_MS });
  pruneIfDue(vault);
  return checkpoint;
}

export function pruneIfDue(vault: Vault): void {
  if (isPruneDue(vault)) inBackground(vault, ["prune", `--project=${vault.root}`]);
}

export function sessionPart(
  { root }: Vault,
  { session, env }: HookContext,
): Pick<SaveRequest, "session" | "prompt" | "attach"> {
  return { session: session.id, prompt: session.get(TURN_PROMPT), attach: () => attachWork(root, env, session) };
}

export function noticeOfSkipped({ skipped }: Checkpoint, { settings }: HookContext): Verdict | undefined {
  if (skipped.length === 0) return;
  return notify(skippedFiles(skipped, settings), { once: "checkpoint-skipped" });
}

export function isLate(error: unknown): boolean {
  return error instanceof LockBusyError || (error instanceof DOMException && error.name === "TimeoutError");
}

export function saveInBackground(vault: Vault, why: string, { session }: HookContext, id?: string): void {
  inBackground(vault, ["save", `--session=${session.id}`, ...(id ? [`--id=${id}`] : []), "--", why]);
}

/** The child gets none of the hook's pipes, for which the harness would wait. */
function inBackground({ root }: Vault, words: string[]): void {
  const belay = ownExecutable();
  if (!belay) return;
  const args = ["checkpoint", ...words];
  new Deno.Command(belay, { args, cwd: root, stdin: "null", stdout: "null", stderr: "null" }).spawn().unref();
}
