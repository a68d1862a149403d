import { entriesOf, lstatOf, removeIfPresent } from "../../base/files.ts";
import type { Handler } from "../../runtime/hook.ts";
import { recordDocument, type Session } from "../../session/session.ts";
import { StateError } from "../../state/store.ts";
import { pruneProject } from "./prune_project.ts";

const KEPT_MS = 90 * 86_400_000;
/** Each session's end looks at a few others, so that pruning costs the same however many there are. */
const SAMPLE = 40;

export const pruneSessions: Handler<"session-end"> = {
  id: "prune-sessions",
  run(_event, { session }) {
    pruneProject(session, KEPT_MS);
    pruneOldSessions(session);
  },
};

/** Removes the records of sessions that have been silent for 90 days and left nothing open. */
function pruneOldSessions({ home, env }: Session): void {
  const names = entriesOf(home.path("sessions")).map(({ name }) => name);
  const start = Math.floor(Math.random() * names.length);
  const sample = [...names.slice(start), ...names.slice(0, start)].slice(0, SAMPLE);
  for (const name of sample) {
    const folder = home.path(`sessions/${name}`);
    const heard = (lstatOf(`${folder}/invocations.jsonl`) ?? lstatOf(folder))?.mtime?.getTime() ?? Date.now();
    if (Date.now() - heard < KEPT_MS) continue;
    try {
      if (recordDocument(name, env).read()?.hasWork === false) removeIfPresent(folder);
    } catch (error) {
      // What cannot be read may hold something, and stays.
      if (!(error instanceof StateError)) throw error;
    }
  }
}
