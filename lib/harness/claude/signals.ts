import { dig, textAt } from "../payload.ts";
import type { Signals } from "../parts/signals.ts";

const COUNTED = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"];

export const signals: Signals = {
  usage: {
    marker: /"type":"assistant"|"compact_boundary"/,
    read(record) {
      if (textAt(record, "subtype") === "compact_boundary") return { tokens: 0 };
      const usage = textAt(record, "type") === "assistant" ? dig(record, "message", "usage") : undefined;
      return usage ? { tokens: COUNTED.reduce((sum, key) => sum + Number(dig(usage, key) ?? 0), 0) } : undefined;
    },
  },
  goal: {
    marker: /"goal_status"/,
    read(record) {
      const status = dig(record, "attachment");
      if (textAt(status, "type") !== "goal_status") return undefined;
      return { active: dig(status, "met") === false && !dig(status, "failed") };
    },
  },
};
