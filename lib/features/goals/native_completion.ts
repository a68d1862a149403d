/** Whether the harness's own goal may be called complete. */
import { BelayError } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import { evidenceFor } from "../../evidence/evidence.ts";
import type { Event } from "../../harness/event.ts";
import { completionWants, unsettledEvidenceText } from "../../model/completion.ts";
import { missingEvidence } from "../../model/done.ts";
import { isOpenGoal } from "../../model/goal.ts";
import { nextStep } from "../../model/moves.ts";
import { hasOpenWork } from "../../model/work.ts";
import type { Finding } from "../../runtime/finding.ts";
import type { HookContext } from "../../runtime/hook.ts";
import { unsettledChildren } from "../../session/children.ts";
import { nativeGoal } from "../../session/native_goal.ts";
import type { Session } from "../../session/session.ts";
import { followSession, workingTree } from "../../session/working_tree.ts";
import { completeIfEarned, gatherGoalFacts } from "./facts.ts";
import { completionRefused } from "./wording.ts";

/** Reads receipts and runs nothing. Throws on unreadable state, which refuses the call. */
export async function judgeCompletion(event: Event, context: HookContext): Promise<Finding | undefined> {
  const { session, belay } = context;
  if (session.failure) throw new BelayError(session.failure);
  if (event.actor.role === "root" && hasOpenWork(session.work())) await followSession(session, event.cwd);
  const { goal } = session.work();
  const reasons = goal && isOpenGoal(goal)
    ? completionWants(await gatherGoalFacts({ session, caller: "hook" }, goal))
    : await missingWithoutGoal(event, context);
  return reasons.length ? completionRefused(reasons, nextCommand(session), belay) : undefined;
}

function nextCommand(session: Session): string {
  const work = session.work();
  if (work.cycle) return "status";
  if (isOpenGoal(work.goal)) return nextStep(work) ? "start" : "goal done";
  if (unsettledChildren(session, work).length) return "evidence record";
  return work.goal?.status === "abandoned" ? 'goal start "<objective>"' : "check";
}

/** With no goal of Belay's open, work that was done under the native goal must still hold up. */
async function missingWithoutGoal(event: Event, { session }: HookContext): Promise<string[]> {
  const work = session.work();
  const { cycle, closed, goal } = work;
  const { since = 0 } = await nativeGoal(session, event.transcript);
  const hadGoal = (goal?.endedAt ?? -1) >= since;
  const hadCycle = closed !== undefined && closed.at >= since && closed.outcome !== "overridden";
  if (!cycle && !hadGoal && !hadCycle) return [];

  const missing: string[] = [];
  if (cycle) missing.push(`The cycle ${quoted(cycle.task)} is open, in ${cycle.phase}.`);
  if (hadGoal && goal?.status === "abandoned") {
    const remedy = "Start it again, or ask the user to type `belay remove goal`.";
    missing.push(`The goal ${quoted(goal.objective)} was reset unfinished. ${remedy}`);
  }
  const evidence = evidenceFor({ session, caller: "hook" }, await workingTree(session, event.cwd));
  const status = await evidence.status();
  // Work that closed as qualified has told the user what fails.
  if (status.source !== work.lastJudged?.source) missing.push(...missingEvidence(status));
  missing.push(...unsettledChildren(session, work).map(({ id }) => unsettledEvidenceText(id)));
  return missing;
}

/** Belay's own goal ends with the harness's, if it has earned that. */
export async function completeOwnGoal(session: Session): Promise<void> {
  const goal = session.readableWork()?.goal;
  if (!goal || !isOpenGoal(goal)) return;
  const reader = { session, caller: "hook" } as const;
  await completeIfEarned(reader, await gatherGoalFacts(reader, goal));
}
