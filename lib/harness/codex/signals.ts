import { dig, listAt, textAt } from "../payload.ts";
import type { Signals } from "../parts/signals.ts";

export const signals: Signals = {
  usage: {
    marker: /"token_count"/,
    read(record) {
      const info = dig(record, "payload", "info");
      if (!info) return undefined;
      const tokens = Number(dig(info, "last_token_usage", "total_tokens"));
      return { tokens, window: Number(dig(info, "model_context_window")) };
    },
  },
  exitCode: (callId) => ({
    marker: /"exit_code"/,
    read(record) {
      const item = dig(record, "payload", "item");
      const code = dig(item, "exit_code");
      return textAt(item, "id") === callId && typeof code === "number" ? code : undefined;
    },
  }),
  goal: {
    marker: /"thread_goal_updated"|User cleared the goal|"turn_trigger":"goal"/,
    read(record) {
      const payload = dig(record, "payload");
      if (textAt(payload, "type") === "thread_goal_updated") {
        const since = Number(dig(payload, "goal", "createdAt")) * 1000 || undefined;
        return { active: textAt(payload, "goal", "status") === "active", since };
      }
      if (textAt(payload, "turn_attribution", "turn_trigger") === "goal") return { active: true };
      const isCleared = textAt(payload, "role") === "user" &&
        listAt(payload, "content").some((part) => textAt(part, "text")?.includes("User cleared the goal"));
      return isCleared ? { active: false } : undefined;
    },
  },
};
