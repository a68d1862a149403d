/** Takes checkpoints from a hook, which must never wait long. */
import { join } from "pathe";
import { ownExecutable } from "../base/executable.ts";
import { isInside } from "../base/paths.ts";
import { isPruneDue } from "../checkpoint/prune.ts";
import { saveCheckpoint } from "../checkpoint/save.ts";
import type { Vault } from "../checkpoint/vault.ts";
import { LockBusyError } from "../lock.ts";
import type { HookContext } from "../runtime/hook.ts";
import { notify, type Verdict } from "../runtime/verdict.ts";
import { PROJECT_STORE } from "../state/store.ts";
import { treeFor, vaultOf } from "./trees.ts";
import { type Trigger, TURN_MARK } from "./triggers.ts";
import { goesOnInBackground, reasonFor, skippedFiles } from "./wording.ts";
import { attachWork } from "./work_files.ts";

/** Well inside a hook's deadline, which other handlers share. */
const WAIT_MS = 2000;
/** A command can name any number of paths, and each costs a walk up its folders. */
const PATHS_EXAMINED = 50;

export async function checkpointBeforeCall(trigger: Trigger, context: HookContext): Promise<(Verdict | undefined)[]> {
  const { session, env } = context;
  const roots = new Set<string>();
  for (const path of [...new Set(trigger.paths)].slice(0, PATHS_EXAMINED)) {
    const root = treeFor(path, session, env);
    const isState = isInside(join(session.record.launchFolder, PROJECT_STORE), path) && trigger.kind === "first-edit";
    const isOwnCommand = trigger.kind === "save" || trigger.kind === "restore";
    if (root && !isState && (isOwnCommand || isInside(root, path) || isInside(path, root))) roots.add(root);
  }
  if (roots.size === 0) return [];
  if (!await session.markTurn(TURN_MARK) && trigger.kind === "first-edit") return [];
  return await Promise.all([...roots].map((root) => take(root, reasonFor(trigger), context)));
}

/** Takes a checkpoint of the tree that the session works on from `folder`, unless that is no project. */
export async function checkpointAt(
  folder: string,
  why: string,
  context: HookContext,
  id?: string,
): Promise<Verdict | undefined> {
  const root = treeFor(folder, context.session, context.env);
  return root ? await take(root, why, context, id) : undefined;
}

async function take(root: string, why: string, context: HookContext, id?: string): Promise<Verdict | undefined> {
  const { session, env, settings } = context;
  const vault = vaultOf(root, env, settings);
  const attach = () => attachWork(root, env, session);
  try {
    const { checkpoint } = await saveCheckpoint(vault, { why, session: session.id, attach, id, timeMs: WAIT_MS });
    if (isPruneDue(vault)) inBackground(vault, ["prune"]);
    if (checkpoint.skipped.length === 0) return;
    return notify(skippedFiles(checkpoint.skipped, settings), { once: "checkpoint-skipped" });
  } catch (error) {
    if (!(error instanceof LockBusyError || (error instanceof DOMException && error.name === "TimeoutError"))) {
      throw error;
    }
    // What the call changes meanwhile may get into it, so it cannot claim to be from before.
    const label = `${why} (finished in the background)`;
    inBackground(vault, ["save", `--session=${session.id}`, ...(id ? [`--id=${id}`] : []), "--", label]);
    return notify(goesOnInBackground(context.belay), { once: "checkpoint-late" });
  }
}

/** The child gets none of the hook's pipes, for which the harness would wait. */
function inBackground({ root }: Vault, words: string[]): void {
  const belay = ownExecutable();
  if (!belay) return;
  const args = ["checkpoint", ...words];
  new Deno.Command(belay, { args, cwd: root, stdin: "null", stdout: "null", stderr: "null" }).spawn().unref();
}
