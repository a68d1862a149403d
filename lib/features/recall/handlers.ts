import type { Handler } from "../../runtime/hook.ts";
import { mayReferToEarlierWork } from "./earlier_words.ts";

export const listRecentSessions: Handler<"session-start"> = {
  id: "recent-sessions",
  feature: "recall",
  async run(event, context) {
    return (await import("./recent.ts")).greet(event, context);
  },
};

export const pointToRecall: Handler<"user-prompt-submit"> = {
  id: "recall-pointer",
  feature: "recall",
  run({ prompt, fromPerson }, context) {
    if (!fromPerson || !mayReferToEarlierWork(prompt)) return;
    return import("./earlier_work.ts").then(({ pointerFor }) => pointerFor(prompt, context));
  },
};

export const refreshRecall: Handler<"session-end"> = {
  id: "recall-refresh",
  feature: "recall",
  async run({ transcript }, { env }) {
    if (transcript) (await import("./background.ts")).refreshIfChanged(transcript, env);
  },
};
