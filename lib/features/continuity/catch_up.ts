/** What a hook does once it has seen that the session's work changed. */
import * as z from "zod/mini";
import { oneLine } from "../../base/text.ts";
import { markRestored, markUndone } from "../../checkpoint/turns.ts";
import type { Event } from "../../harness/event.ts";
import { hasOpenWork, type Work } from "../../model/work.ts";
import type { Handler, HookContext, Reply } from "../../runtime/hook.ts";
import { inform, type Verdict } from "../../runtime/verdict.ts";
import { takeRequests } from "../../session/requests.ts";
import type { Session } from "../../session/session.ts";
import type { SessionState } from "../../session/state.ts";
import { resumeWork } from "./resume.ts";
import { CHECKPOINTED_WORK, hasChangedSinceCheckpoint, signature } from "./signature.ts";
import { checkpointAt } from "./take.ts";
import { treeFor, vaultOf } from "./trees.ts";
import { handedAway, resumed, SAVED_BY_HAND } from "./wording.ts";

/** The session that has taken over this one's work, as this one was last told. */
const ANNOUNCED_NEW_OWNER: SessionState<string> = {
  name: "continuity.announced-new-owner",
  lasts: "context",
  schema: z.string,
};

/** Checkpoints each change of the cycle, plan or goal, and does what a sandbox kept the CLI from doing. */
export const keepUpWithWork: Handler = {
  id: "keep-up-with-work",
  run(event, context) {
    const work = context.session.readableWork();
    if (!work) return;
    const isDue = context.settings.features.checkpoints && hasChangedSinceCheckpoint(context.session, work);
    const hasNews = work.handedTo !== undefined && !context.session.has(ANNOUNCED_NEW_OWNER, work.handedTo);
    if (isDue || hasNews || work.requests.length > 0) return catchUp(event, context);
  },
};

async function catchUp(event: Event, context: HookContext): Promise<Reply> {
  const { session, settings } = context;
  const replies = [await tellFormerOwner(session), ...await applyRequests(event.cwd, context)];
  const placeBefore = session.get(CHECKPOINTED_WORK)?.place ?? "";
  const now = signature(session, session.work());
  if (!settings.features.checkpoints || !await session.set(CHECKPOINTED_WORK, now) || !now.content) return replies;
  const why = stageOf(session.work(), now.place === placeBefore);
  return [...replies, await checkpointAt(event.cwd, why, context)];
}

/** Requests come from `.belay/`, so each field is checked, and none names a folder. */
async function applyRequests(cwd: string, context: HookContext): Promise<(Verdict | undefined)[]> {
  const { session, settings } = context;
  const replies = [];
  for (const { id = "", why } of await takeRequests(session, "checkpoint")) {
    const isValid = /^[0-9a-f]{8}$/.test(id) && settings.features.checkpoints;
    if (isValid) replies.push(await checkpointAt(cwd, oneLine(why ?? SAVED_BY_HAND), context, id));
  }
  await noteTakenBack(cwd, context);
  for (const { from } of await takeRequests(session, "resume")) {
    const outcome = await resumeWork(session, { from, cwd, settings, reset: `${context.belay} reset --state` });
    replies.push(inform(resumed(outcome, `${context.belay} status`)));
  }
  return replies;
}

async function noteTakenBack(cwd: string, { session, env, settings }: HookContext): Promise<void> {
  const undone = await takeRequests(session, "undone");
  const restored = await takeRequests(session, "restored");
  const root = undone.length + restored.length > 0 && treeFor(cwd, session, env);
  if (!root) return;
  const vault = vaultOf(root, env, settings);
  for (const { id = "" } of undone) await markUndone(vault, id);
  for (const { id } of restored) {
    const target = vault.list().find((checkpoint) => checkpoint.id === id);
    if (target) await markRestored(vault, target);
  }
}

async function tellFormerOwner(session: Session): Promise<Verdict | undefined> {
  const work = session.work();
  if (!work.handedTo || !await session.set(ANNOUNCED_NEW_OWNER, work.handedTo) || hasOpenWork(work)) return;
  return inform(handedAway(work.handedTo));
}

/** Why a change of the work is checkpointed. */
function stageOf({ cycle, closed }: Work, isSamePlace: boolean): string {
  if (cycle) return isSamePlace ? `progress in ${cycle.phase}` : `entering ${cycle.phase}`;
  return closed && !isSamePlace ? `cycle closed as ${closed.outcome}` : "progress on the goal";
}
