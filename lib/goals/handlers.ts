import { hasOpenWork } from "../model/work.ts";
import type { Handler } from "../runtime/hook.ts";
import type { StopReason } from "../runtime/stop_reason.ts";

export const judgeNativeGoal: Handler<"pre-tool-use"> = {
  id: "goal-completion",
  feature: "goals",
  actors: "all",
  failsClosed: ({ call }) => call.kind === "goal" && call.verb === "complete",
  run(event, context) {
    const { call } = event;
    if (call.kind !== "goal") return;
    if (call.verb === "complete") return import("./native.ts").then((native) => native.judgeCompletion(event, context));
    const [budget, limit] = [call.tokenBudget, context.settings.goals.token_budget];
    if (budget === undefined || (limit !== undefined && budget <= limit)) return;
    return import("./wording.ts").then(({ budgetFinding }) => budgetFinding(budget, limit));
  },
};

export const trackNativeGoal: Handler<"post-tool-use"> = {
  id: "track-native-goal",
  feature: "goals",
  run(event, context) {
    if (event.call.kind === "goal") {
      return import("./native.ts").then((native) => native.followGoalTool(event, context));
    }
  },
};

/** The transcript says so too, but may be written only after the model's first call. */
export const noteGoalPrompt: Handler<"user-prompt-submit"> = {
  id: "note-goal-prompt",
  feature: "goals",
  run({ setsGoal, transcript }, { session }) {
    if (!setsGoal) return;
    return import("../session/native_goal.ts")
      .then(({ noteNativeGoal }) => noteNativeGoal(session, { active: true, since: Date.now() }, transcript));
  },
};

export const refuseBlockingQuestions: Handler<"pre-tool-use"> = {
  id: "refuse-blocking-questions",
  feature: "goals",
  actors: "all",
  run({ call, actor, transcript }, context) {
    if (call.kind !== "question" || !call.blocking) return;
    return import("../session/native_goal.ts").then(async ({ isUnderGoal }) => [
      await isUnderGoal(context.session, actor.role === "root" ? transcript : undefined) &&
      (await import("./wording.ts")).questionRefused(call.name, context.belay),
    ]);
  },
};

export const obeyGoalCommand: Handler<"user-prompt-submit"> = {
  id: "obey-goal-command",
  feature: "goals",
  run(_event, { chat, session }) {
    if (chat?.verb === "confirm" || chat?.verb === "remove") {
      return import("./chat.ts").then(({ obey }) => obey(chat, session));
    }
  },
};

export const announceGoal: Handler = {
  id: "announce-goal",
  feature: "goals",
  run(_event, { session }) {
    const goal = session.readableWork()?.goal;
    if (!goal) return;
    const dropped = goal.steps.filter(({ status }) => status === "dropped").length;
    const state = `${goal.id}:${goal.status}:${dropped}`;
    if (
      (goal.status === "active" && !dropped && !session.record.cursors.goal) || session.record.cursors.goal === state
    ) return;
    return import("./announce.ts").then(async ({ goalNews }) =>
      await session.moveCursor("goal", state) ? goalNews(goal) : []
    );
  },
};

export const remindAfterCompaction: Handler<"user-prompt-submit"> = {
  id: "remind-after-compaction",
  feature: "goals",
  run(event, context) {
    if (context.session.record.reminderDue) return import("./reminder.ts").then(({ remind }) => remind(event, context));
  },
};

export const recordAnswers: Handler<"post-tool-use"> = {
  id: "record-answers",
  feature: "workflow",
  run({ call }, { session }) {
    if (call.kind !== "question") return;
    const work = session.readableWork();
    if (!work || !hasOpenWork(work)) return;
    return import("./ledger.ts").then(({ recordQuestion }) =>
      session.updateWork((work) => call.questions.forEach((question) => recordQuestion(work, question)))
    );
  },
};

export const continueGoal: StopReason = {
  id: "continue-goal",
  feature: "goals",
  plead(_event, context) {
    const goal = context.session.readableWork()?.goal;
    if (goal?.status === "active") return import("./stop.ts").then(({ pleadForGoal }) => pleadForGoal(goal, context));
  },
};
