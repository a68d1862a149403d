/** `belay reset --state`: clears one session, but forgives nothing. */
import { randomId } from "../../base/digest.ts";
import { ifPresent } from "../../base/files.ts";
import { isOpenGoal } from "../../model/goal.ts";
import { closeCycle, forgetContext } from "../../model/moves.ts";
import { addHistory, type Work } from "../../model/work.ts";
import { takeRequests } from "../../session/requests.ts";
import type { Session } from "../../session/session.ts";

/** An open goal is kept as abandoned: it cannot be completed, and its criteria pass to the next goal. */
export function clearWork(work: Work): void {
  if (work.goal && isOpenGoal(work.goal)) Object.assign(work.goal, { status: "abandoned", endedAt: Date.now() });
  if (work.cycle) closeCycle(work, work.cycle, "abandoned", "agent", ["The session's state was reset."]);
  forgetContext(work);
  work.paused = undefined;
  work.requests = [];
  addHistory(work, "agent", "Reset the session's state");
}

/** Pins, verdicts and the Stop counter stay, or a reset would gain the agent something. */
export function clearRecord(session: Session): Promise<void> {
  return session.update((record) => {
    record.reminderDue = false;
    record.queued = [];
    record.held = [];
  });
}

/** Does the part of a reset that a sandbox kept the CLI from doing. */
export async function applyRequestedReset(session: Session): Promise<void> {
  if ((await takeRequests(session, "reset")).length) await clearRecord(session);
}

/** Starts afresh from damaged or lost state. A damaged file is renamed, never overwritten. */
export async function setUnreadableWorkAside(session: Session): Promise<void> {
  const document = session.workDocument;
  ifPresent(() => Deno.renameSync(document.path, `${document.path}.damaged-${Date.now()}`));
  await document.update((work) => {
    const notes = ["Its state could not be read, and was reset."];
    work.closed = { id: randomId(), task: "(unknown)", outcome: "abandoned", at: Date.now(), notes };
    addHistory(work, "agent", "Reset the session's unreadable state");
  });
}
