/** The harness's own goal tools, held to the same completion as Belay's. */
import type { Event } from "../../harness/event.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { isUnderGoal, noteNativeGoal } from "../../session/native_goal.ts";
import { budgetFinding, questionRefused } from "./wording.ts";

/** It reads the evidence, which is more code than every tool call should load. */
const loadCompletion = () => import("./native_completion.ts");

export const judgeNativeGoal: Handler<"pre-tool-use"> = {
  id: "goal-completion",
  feature: "goals",
  actors: "all",
  failsClosed: ({ call }) => call.kind === "goal" && call.verb === "complete",
  async run(event, context) {
    const { call } = event;
    if (call.kind !== "goal") return;
    if (call.verb === "complete") return (await loadCompletion()).judgeCompletion(event, context);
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

async function followGoalTool(
  { call, result, transcript }: Event<"post-tool-use">,
  { session }: HookContext,
): Promise<void> {
  if (call.kind !== "goal" || result.goalActive === undefined) return;
  const since = call.verb === "create" ? { since: Date.now() } : {};
  await noteNativeGoal(session, { active: result.goalActive, ...since }, transcript);
  if (call.verb === "complete" && !result.goalActive) await (await loadCompletion()).completeOwnGoal(session);
}
