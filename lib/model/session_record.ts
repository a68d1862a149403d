import * as z from "zod/mini";
import { HARNESS_NAMES, type HarnessName } from "../harness/names.ts";
import type { Format } from "../state/document.ts";
import { type Pins, pinsSchema } from "./pins.ts";

export interface StopCounter {
  /** Holds since a person last spoke. */
  total: number;
  /** Holds since the last progress. */
  stalled: number;
  /** Every sign of progress so far; one that comes again is none. */
  seen: string[];
}

/** Text that waits for an event whose answer can carry it. `to` is "user" or an actor's key. */
export interface Queued {
  to: string;
  text: string;
}

/** What the hooks know of a session. It lives in the home store, where a sandboxed agent cannot write. */
export interface SessionRecord {
  id: string;
  harness: HarnessName;
  launchFolder: string;
  transcript?: string;
  startedAt: number;
  endedAt?: number;
  off: boolean;
  pins?: Pins;
  /** Commands of failing checks that the user accepted. */
  acceptedFailures: string[];
  /** What the user agreed to change in the pins, to be named at done. */
  acceptedChanges: string[];
  /** The project store held an open cycle or goal when a hook last looked. */
  hasWork: boolean;
  /** Facts that hold until a person next speaks, such as "edited". */
  turnMarks: string[];
  /** For each thing that is told once per change: the value that was last told. Compaction resets the `told:` ones. */
  cursors: Record<string, string>;
  /** A compaction has happened, and the next prompt has yet to bring its reminder. */
  reminderDue: boolean;
  /** Notices that appear once a session, and did. */
  said: string[];
  queued: Queued[];
  /** Digests of continuations that Belay emitted and of prompts that the agent scheduled. */
  machinePrompts: string[];
  /** Codes of calls that wait for the user, and of those that the user allowed and that have not run yet. */
  held: string[];
  allowed: string[];
  stop: StopCounter;
}

export const SESSION_RECORD: Format<SessionRecord> = {
  version: 1,
  schema: () =>
    z.object({
      id: z.string(),
      harness: z.enum(HARNESS_NAMES),
      launchFolder: z.string(),
      transcript: z.optional(z.string()),
      startedAt: z.number(),
      endedAt: z.optional(z.number()),
      off: z._default(z.boolean(), false),
      pins: z.optional(pinsSchema()),
      acceptedFailures: z._default(z.array(z.string()), []),
      acceptedChanges: z._default(z.array(z.string()), []),
      hasWork: z._default(z.boolean(), false),
      turnMarks: z._default(z.array(z.string()), []),
      cursors: z._default(z.record(z.string(), z.string()), {}),
      reminderDue: z._default(z.boolean(), false),
      said: z._default(z.array(z.string()), []),
      queued: z._default(z.array(z.object({ to: z.string(), text: z.string() })), []),
      machinePrompts: z._default(z.array(z.string()), []),
      held: z._default(z.array(z.string()), []),
      allowed: z._default(z.array(z.string()), []),
      stop: z.prefault(
        z.object({
          total: z._default(z.number(), 0),
          stalled: z._default(z.number(), 0),
          seen: z._default(z.array(z.string()), []),
        }),
        {},
      ),
    }),
};

export function newSessionRecord(
  facts: Pick<SessionRecord, "id" | "harness" | "launchFolder" | "transcript">,
): SessionRecord {
  return SESSION_RECORD.schema().parse({ ...facts, startedAt: Date.now() });
}
