/** `belay reset --state`: clears one session, but forgives nothing. */
import { randomId } from "../../base/digest.ts";
import { isWriteDenied } from "../../base/errors.ts";
import { ifPresent } from "../../base/files.ts";
import { plural, quoted } from "../../base/text.ts";
import { isOpenGoal } from "../../model/goal.ts";
import { closeCycle, forgetContext } from "../../model/moves.ts";
import { addHistory, type Work } from "../../model/work.ts";
import type { Handler } from "../../runtime/hook.ts";
import { leaveRequest, takeRequests } from "../../session/requests.ts";
import type { Session } from "../../session/session.ts";

/** Does the part of a reset that a sandbox kept the CLI from doing. */
export const applyReset: Handler = {
  id: "apply-reset",
  async run(_event, { session }) {
    const requests = await takeRequests(session, "reset");
    if (requests.length) await clearRecord(session);
  },
};

/** What a reset would remove, in words for the user. */
export function removedByReset(session: Session): string[] {
  const work = session.readableWork();
  const removed = work
    ? contentsOf(work)
    : ["the unreadable workflow state, of which any file is kept under another name"];
  if (session.record.reminderDue) removed.push("the reminder that is due after compaction");
  return removed;
}

export async function resetSession(session: Session): Promise<void> {
  if (session.readableWork()) await session.updateWork(clearWork);
  else await setUnreadableWorkAside(session);
  try {
    await clearRecord(session);
  } catch (error) {
    if (!isWriteDenied(error)) throw error;
    await leaveRequest(session, "reset");
  }
}

function contentsOf({ cycle, goal, ledger, paused }: Work): string[] {
  const contents: string[] = [];
  if (cycle) contents.push(`the cycle ${quoted(cycle.task)}, which ends as abandoned`);
  if (goal && isOpenGoal(goal)) {
    contents.push(`the goal ${quoted(goal.objective)}, unfinished; its criteria pass to the next goal`);
  }
  if (ledger.length) contents.push(`the interview ledger, with ${plural(ledger.length, "item")}`);
  if (paused !== undefined) contents.push("the pause");
  return contents;
}

/** An open goal is kept as abandoned: it cannot be completed, and its criteria pass to the next goal. */
function clearWork(work: Work): void {
  if (work.goal && isOpenGoal(work.goal)) Object.assign(work.goal, { status: "abandoned", endedAt: Date.now() });
  if (work.cycle) closeCycle(work, work.cycle, "abandoned", "agent", ["The session's state was reset."]);
  forgetContext(work);
  work.paused = undefined;
  work.requests = [];
  addHistory(work, "agent", "Reset the session's state");
}

/** Pins, verdicts and the Stop counter stay, or a reset would gain the agent something. */
function clearRecord(session: Session): Promise<void> {
  return session.update((record) => {
    record.reminderDue = false;
    record.queued = [];
    record.held = [];
  });
}

/** Starts afresh from damaged or lost state. A damaged file is renamed, never overwritten. */
async function setUnreadableWorkAside(session: Session): Promise<void> {
  const document = session.workDocument;
  ifPresent(() => Deno.renameSync(document.path, `${document.path}.damaged-${Date.now()}`));
  await document.update((work) => {
    const notes = ["Its state could not be read, and was reset."];
    work.closed = { id: randomId(), task: "(unknown)", outcome: "abandoned", at: Date.now(), notes };
    addHistory(work, "agent", "Reset the session's unreadable state");
  });
}
