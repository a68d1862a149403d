/** What a person's prompt changes, whatever it says. */
import type { Handler } from "../../runtime/hook.ts";
import { endLifetime } from "../../session/state.ts";

export const beginTurn: Handler<"user-prompt-submit"> = {
  id: "begin-turn",
  run(event, { session, chat }) {
    if (!event.fromPerson) return;
    return session.update((record) => {
      endLifetime(record, "turn");
      record.stop = { total: 0, stalled: 0, seen: [] };
      record.endedAt = undefined;
      // Gemini's first payload on resume can name a transcript that does not last.
      record.transcript = event.transcript ?? record.transcript;
      if (chat?.verb !== "allow") record.allowed = [];
    });
  },
};

export const allowHeldCall: Handler<"user-prompt-submit"> = {
  id: "allow-held-call",
  run(_event, { session, chat }) {
    if (chat?.verb !== "allow" || chat.rest.toLowerCase() === "memory") return;
    return import("./chat.ts").then(({ allowAsTold }) => allowAsTold(chat, session));
  },
};
