import type { Handler } from "../runtime/hook.ts";
import { inform } from "../runtime/verdict.ts";
import { refersToEarlierWork } from "./earlier_work.ts";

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
    if (!fromPerson || !refersToEarlierWork(prompt)) return;
    return import("./wording.ts").then(({ searchFirst }) =>
      inform(searchFirst(context.belay), { once: "recall-pointer" })
    );
  },
};

export const refreshRecall: Handler<"session-end"> = {
  id: "recall-refresh",
  feature: "recall",
  async run({ transcript }, { env }) {
    if (transcript) (await import("./background.ts")).refreshIfChanged(transcript, env);
  },
};
