/** What a person's prompt changes, whatever it says. */
import { maskSecrets } from "../../base/secrets.ts";
import { oneLine } from "../../base/text.ts";
import { allow } from "../../runtime/held_calls.ts";
import type { Handler } from "../../runtime/hook.ts";
import { inform, notify } from "../../runtime/verdict.ts";
import { endLifetime, TURN_PROMPT, writeState } from "../../session/state.ts";

export const beginTurn: Handler<"user-prompt-submit"> = {
  id: "begin-turn",
  run(event, { session, chat }) {
    if (!event.fromPerson) return;
    return session.update((record) => {
      endLifetime(record, "turn");
      writeState(record, TURN_PROMPT, { at: Date.now(), text: oneLine(maskSecrets(event.prompt.slice(0, 4000))) });
      record.stop = { total: 0, stalled: 0, seen: [] };
      record.endedAt = undefined;
      // Gemini's first payload on resume can name a transcript that does not last.
      record.transcript = event.transcript ?? record.transcript;
      if (chat?.verb !== "allow") record.allowed = [];
    });
  },
};

/** `belay allow <code>`, typed in chat. */
export const allowHeldCall: Handler<"user-prompt-submit"> = {
  id: "allow-held-call",
  async run(_event, { session, chat }) {
    if (chat?.verb !== "allow" || chat.rest.toLowerCase() === "memory") return;
    const code = chat.rest;
    const wasHeld = await session.update((record) => allow(record, code));
    if (!wasHeld) return notify(`No call is held${code && ` under ${code}`}, so nothing was allowed.`);
    return [inform("The user allowed the held call, once. Make exactly that call again."), notify("Allowed, once.")];
  },
};
