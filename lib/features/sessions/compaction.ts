/**
 * After a compaction the model must be told things again, once. Claude Code restarts the session before post-compact
 * and Codex after it, so whichever of the two hooks comes first forgets what was told, and the other does nothing.
 */
import * as z from "zod/mini";
import type { SessionRecord } from "../../session/record.ts";
import type { Handler } from "../../runtime/hook.ts";
import { clearState, endLifetime, readState, type SessionState, writeState } from "../../session/state.ts";

/** The hook that was first to see the latest compaction. */
const NOTED_BY: SessionState<string> = { name: "sessions.compaction-noted-by", lasts: "session", schema: z.string };

export const expectCompaction: Handler<"pre-compact"> = {
  id: "expect-compaction",
  run: (_event, { session }) => session.update((record) => clearState(record, NOTED_BY)),
};

export const noteCompaction: Handler<"post-compact" | "session-start"> = {
  id: "note-compaction",
  run(event, { session }) {
    if (event.hook === "session-start" && event.source !== "compact") return;
    return session.update((record) => beginNewContext(record, event.hook));
  },
};

function beginNewContext(record: SessionRecord, hook: string): void {
  const firstHook = readState(record, NOTED_BY);
  if (firstHook && firstHook !== hook) {
    clearState(record, NOTED_BY);
    return;
  }
  endLifetime(record, "context");
  writeState(record, NOTED_BY, hook);
  record.reminderDue = true;
}
