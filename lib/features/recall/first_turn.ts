/** The next session can start before this one ends: Codex's terminal ends it half a minute after the user has left. */
import * as z from "zod/mini";
import { statOf } from "../../base/files.ts";
import type { Handler } from "../../runtime/hook.ts";
import type { SessionState } from "../../session/state.ts";

const IS_INDEXED: SessionState<boolean> = { name: "recall.is-indexed", lasts: "session", schema: z.boolean };

export const indexFirstTurn: Handler<"stop"> = {
  id: "recall-first-turn",
  feature: "recall",
  async run({ transcript }, { session, env }) {
    if (session.get(IS_INDEXED) || !transcript || !statOf(transcript)) return;
    await session.set(IS_INDEXED, true);
    const { startRefresh } = await import("./background.ts");
    startRefresh(env);
  },
};
