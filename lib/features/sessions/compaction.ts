/**
 * After a compaction the model must be told things again, once. Claude Code restarts the session before post-compact
 * and Codex after it, so whichever of the two comes first resets the cursors, and the other then leaves them alone.
 */
import type { SessionRecord } from "../../model/session_record.ts";
import type { Handler } from "../../runtime/hook.ts";

const RESET_BY = "compaction";

export const expectCompaction: Handler<"pre-compact"> = {
  id: "expect-compaction",
  run: (_event, { session }) => session.update(({ cursors }) => void delete cursors[RESET_BY]),
};

export const resetCursors: Handler<"post-compact" | "session-start"> = {
  id: "reset-cursors",
  run(event, { session }) {
    if (event.hook === "session-start" && event.source !== "compact") return;
    return session.update((record) => reset(record, event.hook));
  },
};

function reset(record: SessionRecord, by: string): void {
  const first = record.cursors[RESET_BY];
  if (first && first !== by) return void delete record.cursors[RESET_BY];
  const kept = Object.entries(record.cursors).filter(([name]) => !name.startsWith("told:"));
  record.cursors = { ...Object.fromEntries(kept), [RESET_BY]: by };
  record.reminderDue = true;
}
