/** The harness's own goal tools, held to the same completion as Belay's. */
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
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { unsettledChildren } from "../../session/children.ts";
import { isUnderGoal, nativeGoal, noteNativeGoal } from "../../session/native_goal.ts";
import type { Session } from "../../session/session.ts";
import { followSession, workingTree } from "../../session/working_tree.ts";
import { completeIfEarned, gatherGoalFacts } from "./facts.ts";
import { budgetFinding, completionRefused, questionRefused } from "./wording.ts";

export const judgeNativeGoal: Handler<"pre-tool-use"> = {
  id: "goal-completion",
  feature: "goals",
  actors: "all",
  failsClosed: ({ call }) => call.kind === "goal" && call.verb === "complete",
  run(event, context) {
    const { call } = event;
    if (call.kind !== "goal") return;
    if (call.verb === "complete") return judgeCompletion(event, context);
    const budget = call.tokenBudget;
    const limit = context.settings.goals.token_budget;
    if (budget === undefined || (limit !== undefined && budget <= limit)) return;
    return budgetFinding(budget, limit);
  },
};

export const trackNativeGoal: Handler<"post-tool-use"> = {
  id: "track-native-goal",
  feature: "goals",
  run: followGoalTool,
};

/** The transcript says so too, but may be written only after the model's first call. */
export const noteGoalPrompt: Handler<"user-prompt-submit"> = {
  id: "note-goal-prompt",
  feature: "goals",
  async run({ setsGoal, transcript }, { session }) {
    if (setsGoal) await noteNativeGoal(session, { active: true, since: Date.now() }, transcript);
  },
};

/** A question that waits for the user would stall a goal that is meant to run without them. */
export const refuseBlockingQuestions: Handler<"pre-tool-use"> = {
  id: "refuse-blocking-questions",
  feature: "goals",
  actors: "all",
  async run(event, context) {
    if (event.call.kind !== "question" || !event.call.blocking) return;
    const transcript = event.actor.role === "root" ? event.transcript : undefined;
    if (await isUnderGoal(context.session, transcript)) return questionRefused(event.call.name, context.belay);
  },
};

/** Reads receipts and runs nothing. Throws on unreadable state, which refuses the call. */
async function judgeCompletion(event: Event, context: HookContext): Promise<Finding | undefined> {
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

async function followGoalTool(
  { call, result, transcript }: Event<"post-tool-use">,
  { session }: HookContext,
): Promise<void> {
  if (call.kind !== "goal" || result.goalActive === undefined) return;
  const since = call.verb === "create" ? { since: Date.now() } : {};
  await noteNativeGoal(session, { active: result.goalActive, ...since }, transcript);
  const goal = session.readableWork()?.goal;
  if (!goal || !isOpenGoal(goal) || result.goalActive) return;
  if (call.verb === "complete") {
    const reader = { session, caller: "hook" } as const;
    await completeIfEarned(reader, await gatherGoalFacts(reader, goal));
  }
}
