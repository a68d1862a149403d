import { dig, textAt } from "../payload.ts";
import type { Signals } from "../parts/signals.ts";

export const signals: Signals = {
  usage: {
    marker: /^\{"type":"session\.(?:usage_record|compaction_complete)"/,
    read(record) {
      if (dig(record, "agentId")) return undefined;
      if (dig(record, "data", "success") === true) return { tokens: 0 };
      const usage = dig(record, "data", "usage");
      if (textAt(usage, "interactionType") !== "conversation-agent") return undefined;
      const tokens = Number(dig(usage, "inputTokens")) + Number(dig(usage, "outputTokens"));
      return { tokens, window: Number(dig(usage, "maxPromptTokens")) };
    },
  },
  goal: {
    marker: /^\{"type":"session\.autopilot_objective_changed"/,
    read(record) {
      const isDeleted = textAt(record, "data", "operation") === "delete";
      return { active: !isDeleted && textAt(record, "data", "status") === "active" };
    },
  },
};
