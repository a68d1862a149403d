import { LATE, within } from "../base/deadline.ts";
import { digest } from "../base/digest.ts";
import type { Env } from "../base/env.ts";
import { messageOf } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import { actorKey, type Event, type HookName } from "../harness/event.ts";
import type { Harness } from "../harness/harness.ts";
import { loadSettings } from "../settings/load.ts";
import { type Invocation, noteInvocation } from "../session/invocations.ts";
import { Session } from "../session/session.ts";
import { isRepositoryOff } from "../session/switch.ts";
import { type HandlerResults, type HookRun, runHandlers } from "./dispatch.ts";
import type { Hook } from "./hook.ts";
import { wasAsked } from "./held_calls.ts";
import { reply } from "./merge.ts";
import { recordSession, unrecordedSession } from "./new_session.ts";
import { withTrueAuthor } from "./prompts.ts";
import type { Payload } from "./stdin.ts";

export interface HookSet {
  load(name: HookName): Promise<Hook | undefined>;
  /** Someone else's hook is not switched off with Belay, and its runs are no evidence that Belay's hooks run. */
  isBelay: boolean;
}

/** A hook answers within 5 s, and at session start within 10. The last second is kept for merging and answering. */
const HANDLERS_MS = 4000;
const START_HANDLERS_MS = 9000;

/** Payload to events, events to verdicts, verdicts to the harness's answer. The clock starts with the process. */
export async function respond(
  payload: Payload,
  hooks: HookSet,
  harness: Harness,
  env: Env,
  startedAt = 0,
): Promise<object | undefined> {
  const reading = harness.read(payload.value, env);
  const stated = reading.event;
  if (!stated) return undefined;
  const deadline = startedAt + (stated.hook === "session-start" ? START_HANDLERS_MS : HANDLERS_MS);
  const session = await openSession(stated, harness, env);
  const results: HandlerResults = { verdicts: [], failures: session.failure ? [session.failure] : [] };
  const settings = loadSettings(session.root(), env, session.record.launchFolder);
  const isOff = hooks.isBelay && isSwitchedOff(session);
  const answering = reading.cannotAsk ? { ...harness, canAsk: false } : harness;
  const run: HookRun = { harness: answering, env, session, settings, reading, payload, isOff, deadline };

  const events = hooks.isBelay ? await impliedEvents(stated, run, results) : [stated];
  for (const event of events) {
    const hook = await hooks.load(event.hook);
    const known = event.hook === "user-prompt-submit" ? withTrueAuthor(event, session.record) : event;
    if (hook) await runHandlers(hook, known, run, results);
  }
  const main = events.find((event) => event.hook === stated.hook) ?? stated;
  const followsPrompt = "call" in main && wasAsked(session.record, main.call);
  const hasNews = followsPrompt || results.verdicts.length || results.failures.length || session.record.queued.length;
  const answered = hasNews ? await reply(main, results, run) : undefined;
  if (hooks.isBelay) await recordRun(events, isOff ? "off" : answered?.outcome ?? "silent", results, run);
  // Even with nothing to say, an adapter may have to keep a call on the file that was judged.
  if (!answered && hooks.isBelay && !isOff) return reading.encode({});
  return answered?.output;
}

async function openSession(event: Event, harness: Harness, env: Env): Promise<Session> {
  try {
    return Session.open(event.session, env) ?? await recordSession(event, harness, env);
  } catch (error) {
    return unrecordedSession(event, harness, env, error);
  }
}

function isSwitchedOff(session: Session): boolean {
  try {
    return session.record.off || isRepositoryOff(session.record.launchFolder, session.env);
  } catch {
    // A switch that cannot be read leaves the guards on.
    return false;
  }
}

async function impliedEvents(event: Event, run: HookRun, results: HandlerResults): Promise<Event[]> {
  const { harness, session, payload } = run;
  try {
    const inferring = harness.infer?.(event, (name, format) => session.document(name, format), payload.value);
    const events = inferring && await within(1500, inferring);
    if (events === LATE) throw new Error("the session's notes are locked");
    return events ?? [event];
  } catch (error) {
    results.failures.push(messageOf(error));
    return [event];
  }
}

async function recordRun(
  events: Event[],
  outcome: Invocation["outcome"],
  { failures }: HandlerResults,
  { session, env, payload: { text } }: HookRun,
): Promise<void> {
  // The end and the length tell payloads apart, at a cost that does not grow with them.
  const payload = digest(text.length + text.slice(-256));
  try {
    for (const { hook, actor } of events) {
      await noteInvocation(session.id, env, {
        at: Date.now(),
        version: VERSION,
        outcome,
        failures,
        payload,
        hook,
        actor: actorKey(actor),
        ms: Math.round(performance.now()),
      });
    }
  } catch {
    // Doctor reports a missing record as "unverified"; no verdict depends on it.
  }
}
