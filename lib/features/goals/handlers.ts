import type { Handler } from "../../runtime/hook.ts";
import type { StopCheck } from "../../runtime/stop_reason.ts";
import { unheardState } from "./unheard.ts";

export const judgeNativeGoal: Handler<"pre-tool-use"> = {
  id: "goal-completion",
  feature: "goals",
  actors: "all",
  failsClosed: ({ call }) => call.kind === "goal" && call.verb === "complete",
  run(event, context) {
    if (event.call.kind === "goal") return import("./native.ts").then((native) => native.judgeGoalTool(event, context));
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
    return import("../../session/native_goal.ts")
      .then(({ noteNativeGoal }) => noteNativeGoal(session, { active: true, since: Date.now() }, transcript));
  },
};

export const refuseBlockingQuestions: Handler<"pre-tool-use"> = {
  id: "refuse-blocking-questions",
  feature: "goals",
  actors: "all",
  run(event, context) {
    if (event.call.kind !== "question" || !event.call.blocking) return;
    return import("./native.ts").then((native) => native.judgeQuestion(event, context));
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
    const state = goal && unheardState(goal, session);
    if (state) return import("./announce.ts").then(({ announce }) => announce(goal, state, session));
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
    return import("./ledger.ts").then(({ recordQuestions }) => recordQuestions(call.questions, session));
  },
};

export const continueGoal: StopCheck = {
  id: "continue-goal",
  feature: "goals",
  findReason(event, context) {
    const goal = context.session.readableWork()?.goal;
    if (goal?.status === "active") {
      return import("./stop.ts").then(({ reasonForGoal }) => reasonForGoal(event, context));
    }
  },
};
