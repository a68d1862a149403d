import * as z from "zod/mini";
import { HARNESS_NAMES } from "../harness/names.ts";
import type { Format } from "../state/document.ts";
import { pinsSchema } from "../model/pins.ts";
import { migrateRecord } from "./record_migration.ts";
import { stopCounterSchema } from "../model/stop.ts";

const heldCallSchema = () =>
  z.object({
    /** What the user types after `belay allow`. */
    code: z.string(),
    /** The SHA-256 of the call. A call that was held in format 1 has none. */
    hash: z.optional(z.string()),
    /** Its latest try was put to the user in the harness's own prompt, and has not been seen to run. */
    isAsked: z.optional(z.boolean()),
  });
export type HeldCall = z.infer<ReturnType<typeof heldCallSchema>>;

const seenFailureSchema = () =>
  z.object({
    /** The command of its check. */
    command: z.string(),
    /** Its name in a judgement. */
    failure: z.string(),
    /** The only source on which it counts, where the check names no tests. */
    source: z.optional(z.string()),
  });
export type SeenFailure = z.infer<ReturnType<typeof seenFailureSchema>>;

function sessionRecordSchema() {
  const strings = z._default(z.array(z.string()), []);
  const heldCalls = z._default(z.array(heldCallSchema()), []);
  const stateValues = z._default(z.record(z.string(), z.unknown()), {});
  return z.object({
    id: z.string(),
    harness: z.enum(HARNESS_NAMES),
    launchFolder: z.string(),
    transcript: z.optional(z.string()),
    startedAt: z.number(),
    endedAt: z.optional(z.number()),
    off: z._default(z.boolean(), false),
    pins: z.optional(pinsSchema()),
    /** Commands of failing checks that the user accepted. */
    acceptedFailures: strings,
    /** What failed in those checks when the user accepted them. */
    seenFailures: z._default(z.array(seenFailureSchema()), []),
    /** What the user agreed to change in the pins, to be named at done. */
    acceptedChanges: strings,
    /** The project store held an open cycle or goal when a hook last looked. */
    hasWork: z._default(z.boolean(), false),
    /** The features' own values, by how long they last. Each `SessionState` checks its value when it is read. */
    state: z.prefault(z.object({ turn: stateValues, context: stateValues, session: stateValues }), {}),
    /** A compaction has happened, and the next prompt has yet to bring its reminder. */
    reminderDue: z._default(z.boolean(), false),
    /** The keys of the messages that appear once a session, and did. */
    said: strings,
    /** Text that waits for an event whose answer can carry it. `to` is "user" or an actor's key. */
    queued: z._default(z.array(z.object({ to: z.string(), text: z.string() })), []),
    /** Digests of continuations that Belay emitted and of prompts that the agent scheduled. */
    machinePrompts: strings,
    /** Calls that wait for the user. */
    held: heldCalls,
    /** Calls that the user allowed and that have not run yet. */
    allowed: heldCalls,
    /** Every code that a held call has had, so that none is given out twice. */
    usedCodes: strings,
    /** The id of the last allowed call that ran. The calls that continue it need no permission of their own. */
    lastAllowedCall: z.optional(z.string()),
    stop: z.prefault(stopCounterSchema(), {}),
  });
}

/** What the hooks know of a session. It lives in the home store, where a sandboxed agent cannot write. */
export type SessionRecord = z.infer<ReturnType<typeof sessionRecordSchema>>;

export type QueuedMessage = SessionRecord["queued"][number];

export const SESSION_RECORD: Format<SessionRecord> = {
  version: 2,
  schema: sessionRecordSchema,
  migrate: migrateRecord,
};

export function newSessionRecord(
  facts: Pick<SessionRecord, "id" | "harness" | "launchFolder" | "transcript">,
): SessionRecord {
  return sessionRecordSchema().parse({ ...facts, startedAt: Date.now() });
}
