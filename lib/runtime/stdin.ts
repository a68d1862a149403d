import { within } from "../base/deadline.ts";
import { parseJsonLine } from "../base/lines.ts";

export const READ_BYTES = 64 * 1024;
export const GIVE_UP_MS = 2000;

export interface Payload {
  value: unknown;
  text: string;
}

/** Reads one JSON value, without waiting for the end of the input. Most come in one piece. */
export async function readPayload(): Promise<Payload> {
  const buffer = new Uint8Array(READ_BYTES);
  const count = await within(GIVE_UP_MS, Deno.stdin.read(buffer));
  const start = buffer.subarray(0, typeof count === "number" ? count : 0);
  return wholePayload(start) ?? (await import("./long_payload.ts")).readRest(start);
}

export function wholePayload(bytes: Uint8Array): Payload | undefined {
  const text = new TextDecoder().decode(bytes);
  const value = text.trimEnd().endsWith("}") ? parseJsonLine(text) : undefined;
  return value === undefined ? undefined : { value, text };
}
