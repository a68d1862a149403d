import type { Env } from "../base/env.ts";
import { messageOf } from "../base/errors.ts";
import { realPath } from "../base/paths.ts";
import type { Origin } from "../harness/event.ts";
import type { Harness } from "../harness/harness.ts";
import { newSessionRecord } from "../model/session_record.ts";
import { noteRecentSession } from "../session/directory.ts";
import { recordDocument, Session } from "../session/session.ts";

/** The event's session, recorded now if this is its first hook. It never fails, so guards run without any state. */
export async function openSession(origin: Origin, harness: Harness, env: Env): Promise<Session> {
  const blank = () =>
    newSessionRecord({
      id: origin.session,
      harness: harness.name,
      launchFolder: realPath(harness.launchFolder(origin, env)),
      transcript: origin.actor.role === "root" ? origin.transcript : undefined,
    });
  try {
    const known = Session.open(origin.session, env);
    if (known) return known;
    const session = new Session(await recordDocument(origin.session, env).update((record) => record, blank), env);
    if (origin.actor.role !== "unknown") await noteRecentSession(session);
    return session;
  } catch (error) {
    return new Session(blank(), env, messageOf(error));
  }
}
