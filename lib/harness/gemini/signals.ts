import { dig } from "../payload.ts";
import type { Signals } from "../parts/signals.ts";

/** That of every model that Gemini CLI offers; the transcript does not record it. */
const WINDOW = 1_048_576;

export const signals: Signals = {
  usage: {
    marker: /"tokens":\{/,
    read(record) {
      const tokens = dig(record, "tokens", "total");
      return typeof tokens === "number" ? { tokens, window: WINDOW } : undefined;
    },
  },
};
