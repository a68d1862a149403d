import { within } from "../base/deadline.ts";
import { parseJsonLine } from "../base/lines.ts";

export const READ_BYTES = 64 * 1024;
export const GIVE_UP_MS = 2000;

export interface Payload {
  value: unknown;
  text: string;
}

/** The first read of stdin, which another thread does. */
export interface FirstRead {
  buffer: Uint8Array;
  count: Promise<number | null>;
}

export function startReading(): FirstRead {
  const buffer = new Uint8Array(READ_BYTES);
  // Input that cannot be read is reported as empty.
  return { buffer, count: Deno.stdin.read(buffer).catch(() => null) };
}

/**
 * The payload, if the buffer holds it already: the read is reported only on the event loop's next turn, which most hooks
 * can do without. JSON has no NUL, and a part of an object does not parse, so a read that is under way gives nothing.
 */
export function arrivedPayload({ buffer }: FirstRead): Payload | undefined {
  const end = buffer.indexOf(0);
  return end > 0 ? wholePayload(buffer.subarray(0, end)) : undefined;
}

/** Reads one JSON value, without waiting for the end of the input. Most come in one piece. */
export async function readPayload({ buffer, count }: FirstRead): Promise<Payload> {
  const read = await within(GIVE_UP_MS, count);
  const start = buffer.subarray(0, typeof read === "number" ? read : 0);
  return wholePayload(start) ?? (await import("./long_payload.ts")).readRest(start);
}

export function wholePayload(bytes: Uint8Array): Payload | undefined {
  const text = new TextDecoder().decode(bytes);
  const value = text.trimEnd().endsWith("}") ? parseJsonLine(text) : undefined;
  return value === undefined ? undefined : { value, text };
}
