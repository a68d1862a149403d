import { isWriteDenied, UsageError } from "../base/errors.ts";
import { bullets, lines, plural, quoted } from "../base/text.ts";
import { clearRecord, clearWork, setUnreadableWorkAside } from "../features/sessions/reset.ts";
import { isOpenGoal } from "../model/goal.ts";
import type { Work } from "../model/work.ts";
import { leaveRequest } from "../session/requests.ts";
import type { Command } from "./command.ts";
import { rootSession } from "./running.ts";

export const command: Command = {
  summary: "Clear this session's state",
  usage: "--state",
  details: "An open cycle or goal ends as abandoned. Plans, receipts, verdicts, pinned checks and checkpoints stay.",
  flags: { "state": { help: "Required, to say what is cleared" }, "dry-run": { help: "Only say what would go" } },
  async run(context) {
    if (!context.flag("state")) throw new UsageError(`Say what to reset: ${context.hint("reset --state")}`);
    const session = rootSession(context);
    const work = session.readableWork();
    const removed = [
      ...(work ? contentsOf(work) : ["the unreadable workflow state, of which any file is kept under another name"]),
      ...(session.record.reminderDue ? ["the reminder that is due after compaction"] : []),
    ];
    const dryRun = context.flag("dry-run");
    const text = lines(
      removed.length
        ? `${dryRun ? "This would remove" : "This removes"}, from this session alone:`
        : "There is nothing to remove.",
      bullets(removed),
    );
    if (!dryRun && removed.length) {
      await (work ? session.updateWork(clearWork) : setUnreadableWorkAside(session));
      await clearRecord(session).catch((error) =>
        isWriteDenied(error) ? leaveRequest(session, "reset") : Promise.reject(error)
      );
    }
    return { text, json: { session: session.id, removed, dryRun } };
  },
};

function contentsOf({ cycle, goal, ledger, paused }: Work): string[] {
  return [
    ...(cycle ? [`the cycle ${quoted(cycle.task)}, which ends as abandoned`] : []),
    ...(goal && isOpenGoal(goal)
      ? [`the goal ${quoted(goal.objective)}, unfinished; its criteria pass to the next goal`]
      : []),
    ...(ledger.length ? [`the interview ledger, with ${plural(ledger.length, "item")}`] : []),
    ...(paused === undefined ? [] : ["the pause"]),
  ];
}
