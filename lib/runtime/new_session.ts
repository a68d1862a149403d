import type { Env } from "../base/env.ts";
import { messageOf } from "../base/errors.ts";
import { realPath } from "../base/folders.ts";
import type { Origin } from "../harness/event.ts";
import type { Harness } from "../harness/harness.ts";
import { newSessionRecord, type SessionRecord } from "../session/record.ts";
import { noteRecentSession } from "../session/directory.ts";
import { recordDocument, Session } from "../session/session.ts";

/** Records a session at its first hook. */
export async function recordSession(origin: Origin, harness: Harness, env: Env): Promise<Session> {
  const record = await recordDocument(origin.session, env).update(
    (stored) => stored,
    () => blank(origin, harness, env),
  );
  const session = new Session(record, env);
  if (origin.actor.role !== "unknown") await noteRecentSession(session);
  return session;
}

/** Stands in for a session whose record cannot be had, so that guards run without any state. */
export function unrecordedSession(origin: Origin, harness: Harness, env: Env, error: unknown): Session {
  return new Session(blank(origin, harness, env), env, messageOf(error));
}

function blank(origin: Origin, harness: Harness, env: Env): SessionRecord {
  return newSessionRecord({
    id: origin.session,
    harness: harness.name,
    launchFolder: realPath(harness.launchFolder(origin, env)),
    transcript: origin.actor.role === "root" ? origin.transcript : undefined,
  });
}
