import { LATE, within } from "../base/deadline.ts";
import { BelayError } from "../base/errors.ts";
import { parseJsonLine } from "../base/lines.ts";
import { LimitError } from "../shell/limits.ts";

const MEBIBYTE = 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;
const PAYLOAD_LIMIT = 32 * MEBIBYTE;
/** Input past the limit is read and dropped up to here, as a harness may discard the answer of a hook that broke its pipe. */
const DRAIN_LIMIT = 4 * PAYLOAD_LIMIT;
/** The time for the whole payload, which leaves the handlers some of the hook's own. */
const READING_MS = 3000;
/** A payload that is past this when its time is up counts as too large, so that a busy machine lets no call through. */
const LARGE_PAYLOAD = MEBIBYTE;
/** A pause this long may be the end of a payload whose writer keeps the pipe open. */
const PAUSE_MS = 25;

export interface Payload {
  value: unknown;
  text: string;
}

/**
 * Reads one JSON object from stdin, without waiting for the end of the input.
 * Throws a `LimitError` if it is too large, and a `BelayError` if it is not whole in time.
 */
export async function readPayload(): Promise<Payload> {
  const deadline = performance.now() + READING_MS;
  const decoder = new TextDecoder();
  const chunks: string[] = [];
  let size = 0;
  let hasEnded = false;
  while (size <= DRAIN_LIMIT && performance.now() < deadline) {
    const reading = readChunk();
    // Most payloads are one chunk. A longer one is parsed only at a pause, as parsing it at each chunk would take too long.
    const mayBeWhole = chunks.length === 1 || await within(PAUSE_MS, reading) === LATE;
    const payload = mayBeWhole && size <= PAYLOAD_LIMIT && parsePayload(chunks);
    if (payload) return payload;

    const chunk = await within(deadline - performance.now(), reading);
    hasEnded = chunk === undefined;
    if (chunk === LATE || chunk === undefined) break;
    size += chunk.length;
    if (size <= PAYLOAD_LIMIT) chunks.push(decoder.decode(chunk, { stream: true }));
  }
  const limit = `Belay's limit of ${PAYLOAD_LIMIT / MEBIBYTE} MiB`;
  if (size > PAYLOAD_LIMIT) throw new LimitError(`the payload is over ${limit}`);
  const payload = parsePayload(chunks);
  if (payload) return payload;
  if (size > LARGE_PAYLOAD && !hasEnded) throw new LimitError(`the payload is over ${limit} or ${READING_MS / 1000} s`);
  throw new BelayError(chunks.join("").trim() ? "the payload is not a whole JSON object" : "the payload is empty");
}

/** The next bytes, or `undefined` at the end. Input that cannot be read counts as ended. */
async function readChunk(): Promise<Uint8Array | undefined> {
  const buffer = new Uint8Array(CHUNK_BYTES);
  const count = await Deno.stdin.read(buffer).catch(() => null);
  return count === null ? undefined : buffer.subarray(0, count);
}

function parsePayload(chunks: string[]): Payload | undefined {
  if (!chunks.findLast((chunk) => chunk.trim())?.trimEnd().endsWith("}")) return undefined;
  const text = chunks.join("");
  const value = parseJsonLine(text);
  return value === undefined ? undefined : { value, text };
}
