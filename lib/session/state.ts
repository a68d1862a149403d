/**
 * A feature's small facts about a session. They are stored in the session's record, which every hook reads anyway, so
 * that a message and the note that it was said are one write. Anything larger belongs in a `session.document`.
 */
import * as z from "zod/mini";
import type { SessionRecord } from "./record.ts";

/** `turn` ends when a person next speaks, and `context` when the conversation is compacted. */
export type Lifetime = keyof SessionRecord["state"];

export interface SessionState<T> {
  /** Its key in the record, starting with the feature that owns it. */
  name: string;
  lasts: Lifetime;
  /** A function, so that a hook builds only the schemas that it reads. */
  schema(): z.ZodMiniType<T>;
}

/** A state and the value that it is to get. */
export interface StateChange<T = unknown> {
  state: SessionState<T>;
  value: T;
}

export function stateChange<T>(state: SessionState<T>, value: NoInfer<T>): StateChange<T> {
  return { state, value };
}

/** The value, or `undefined` if none was set, its lifetime is over, or it does not fit the schema. */
export function readState<T>(record: SessionRecord, state: SessionState<T>): T | undefined {
  const stored = record.state[state.lasts][state.name];
  if (stored === undefined) return undefined;
  return state.schema().safeParse(stored).data;
}

export function stateEquals<T>(record: SessionRecord, state: SessionState<T>, value: NoInfer<T>): boolean {
  const stored = readState(record, state);
  if (stored === undefined) return false;
  // Parsing puts the keys of both values in the same order.
  return JSON.stringify(stored) === JSON.stringify(state.schema().parse(value));
}

/** For use inside `session.update`. True if the value is a new one. */
export function writeState<T>(record: SessionRecord, state: SessionState<T>, value: NoInfer<T>): boolean {
  if (stateEquals(record, state, value)) return false;
  record.state[state.lasts][state.name] = value;
  return true;
}

export function clearState(record: SessionRecord, state: SessionState<unknown>): void {
  delete record.state[state.lasts][state.name];
}

/** Forgets every state that has this lifetime. */
export function endLifetime(record: SessionRecord, lifetime: Lifetime): void {
  record.state[lifetime] = {};
}

/** An agent has changed a file of the project. */
export const EDITED_THIS_TURN: SessionState<boolean> = { name: "sessions.edited", lasts: "turn", schema: z.boolean };

/** The prompt that began this turn: when it came, and its start on one line, with secrets masked. */
export const TURN_PROMPT: SessionState<{ at: number; text: string }> = {
  name: "sessions.prompt",
  lasts: "turn",
  schema: () => z.object({ at: z.number(), text: z.string() }),
};
