import { HARNESS_NAMES, type HarnessName } from "../harness/names.ts";
import type { Format } from "../state/document.ts";
import {
  count,
  flag,
  list,
  maybeNumber,
  maybeText,
  number,
  object,
  oneOf,
  optional,
  orElse,
  table,
  text,
} from "../state/schema.ts";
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
    object({
      id: text,
      harness: oneOf(HARNESS_NAMES),
      launchFolder: text,
      transcript: maybeText,
      startedAt: number,
      endedAt: maybeNumber,
      off: flag,
      pins: optional(pinsSchema()),
      acceptedFailures: list(text),
      acceptedChanges: list(text),
      hasWork: flag,
      turnMarks: list(text),
      cursors: table(text),
      reminderDue: flag,
      said: list(text),
      queued: list(object({ to: text, text })),
      machinePrompts: list(text),
      held: list(text),
      allowed: list(text),
      stop: orElse(object({ total: count, stalled: count, seen: list(text) }), {}),
    }),
};

export function newSessionRecord(
  facts: Pick<SessionRecord, "id" | "harness" | "launchFolder" | "transcript">,
): SessionRecord {
  return SESSION_RECORD.schema()({ ...facts, startedAt: Date.now() });
}
