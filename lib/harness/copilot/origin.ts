/** Whose event a payload is. A subagent has a session id of its own, while Belay knows it by the root agent's. */
import { basename, dirname, join } from "@std/path/posix";
import type { Env } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { entriesOf, statOf } from "../../base/files.ts";
import { readTail } from "../../base/lines.ts";
import type { Origin } from "../event.ts";
import { readOrigin, textAt } from "../payload.ts";
import { sessionsFolder, transcriptIn } from "./places.ts";

/** A session with subagents at work is among the last written, and their records are near its end. */
const SEARCHED_SESSIONS = 8;
const SEARCHED_BYTES = 1024 * 1024;

export function readRootOrigin(payload: unknown, env: Env): { nativeEvent: string; origin: Origin } {
  const { nativeEvent, origin } = readOrigin(withUsualNames(payload));
  const parent = textAt(payload, "parent_agent_id");
  if (origin.transcript && basename(origin.transcript) === "events.jsonl") {
    return { nativeEvent, origin: { ...origin, session: basename(dirname(origin.transcript)) } };
  }
  const sessions = knownSessionsFolder(env);
  const session = parent ? rootOf(parent, origin.session, sessions) : origin.session;
  const transcript = origin.transcript ?? (sessions && transcriptIn(join(sessions, session)));
  return { nativeEvent, origin: { ...origin, session, transcript } };
}

/** SubagentStart alone comes in camel case, and without its name. */
function withUsualNames(payload: unknown): unknown {
  const session = textAt(payload, "sessionId");
  if (!session || !textAt(payload, "agentName")) return payload;
  const renamed = { session_id: session, transcript_path: textAt(payload, "transcriptPath") };
  return { hook_event_name: "SubagentStart", ...renamed, ...payload as object };
}

/** Where the parent is a subagent too, only the transcript that both write to tells the root. */
function rootOf(parent: string, child: string, sessions: string | undefined): string {
  if (!sessions || statOf(join(sessions, parent))) return parent;
  const marks = [parent, child].map((id) => `"agentId":${JSON.stringify(id)}`);
  const isMarked = (line: string) => marks.some((mark) => line.includes(mark));
  const latest = entriesOf(sessions)
    .filter(({ isDirectory }) => isDirectory)
    .map(({ name }) => ({ name, transcript: transcriptIn(join(sessions, name)) }))
    .map((session) => ({ ...session, written: statOf(session.transcript)?.mtime?.getTime() ?? 0 }))
    .sort((a, b) => b.written - a.written)
    .slice(0, SEARCHED_SESSIONS);
  return latest.find(({ transcript }) => readTail(transcript, SEARCHED_BYTES).lines.some(isMarked))?.name ?? parent;
}

/** Without a home folder there is none, and the guards must still run. */
function knownSessionsFolder(env: Env): string | undefined {
  try {
    return sessionsFolder(env);
  } catch (error) {
    if (error instanceof BelayError) return undefined;
    throw error;
  }
}
