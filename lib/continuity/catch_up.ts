/** What a hook does once it has seen that the session's work changed. */
import { oneLine } from "../base/text.ts";
import { hasOpenWork, type Work } from "../model/work.ts";
import type { HookContext } from "../runtime/hook.ts";
import { inform, type Verdict } from "../runtime/verdict.ts";
import { takeRequests } from "../session/requests.ts";
import type { Session } from "../session/session.ts";
import { resumeWork } from "./resume.ts";
import { checkpointAt } from "./take.ts";
import { handedAway, resumed, SAVED_BY_HAND } from "./wording.ts";

/** Requests come from `.belay/`, so each field is checked, and none names a folder. */
export async function applyRequests(cwd: string, context: HookContext): Promise<(Verdict | undefined)[]> {
  const { session, settings } = context;
  const replies = [];
  for (const { id = "", why } of await takeRequests(session, "checkpoint")) {
    const isValid = /^[0-9a-f]{8}$/.test(id) && settings.features.checkpoints;
    if (isValid) replies.push(await checkpointAt(cwd, oneLine(why ?? SAVED_BY_HAND), context, id));
  }
  for (const { from } of await takeRequests(session, "resume")) {
    const outcome = await resumeWork(session, { from, cwd, settings, reset: `${context.belay} reset --state` });
    replies.push(inform(resumed(outcome, `${context.belay} status`)));
  }
  return replies;
}

export async function tellFormerOwner(session: Session, cursor: string): Promise<Verdict | undefined> {
  const work = session.work();
  if (!work.handedTo || !await session.moveCursor(cursor, work.handedTo) || hasOpenWork(work)) return;
  return inform(handedAway(work.handedTo));
}

/** Why a change of the work is checkpointed. */
export function stageOf({ cycle, closed }: Work, isSamePlace: boolean): string {
  if (cycle) return isSamePlace ? `progress in ${cycle.phase}` : `entering ${cycle.phase}`;
  return closed && !isSamePlace ? `cycle closed as ${closed.outcome}` : "progress on the goal";
}
