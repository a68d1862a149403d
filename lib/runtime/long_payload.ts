import { LATE, within } from "../base/deadline.ts";
import { BelayError } from "../base/errors.ts";
import { LimitError } from "../shell/limits.ts";
import { GIVE_UP_MS, type Payload, READ_BYTES, wholePayload } from "./stdin.ts";

const PAYLOAD_LIMIT = 32 * 1024 * 1024;
/** A pause this long may be the end of a payload whose writer keeps the pipe open. */
const PAUSE_MS = 25;

/** Reads the rest of a payload that began with `start`. Throws a `LimitError` for one that is too large. */
export async function readRest(start: Uint8Array): Promise<Payload> {
  const buffer = new Uint8Array(READ_BYTES);
  const chunks = [start];
  let size = start.length;
  // Input past the limit is still drained for a while, as a harness may discard the answer of a hook that broke its pipe.
  while (size > 0 && size <= PAYLOAD_LIMIT * 4) {
    const reading = Deno.stdin.read(buffer);
    let count = await within(PAUSE_MS, reading);
    if (count === LATE && size <= PAYLOAD_LIMIT) {
      const payload = wholePayload(joined(chunks, size));
      if (payload) return payload;
      count = await within(GIVE_UP_MS, reading);
    }
    if (count === LATE || count === null) break;
    size += count;
    if (size <= PAYLOAD_LIMIT) chunks.push(buffer.slice(0, count));
  }
  if (size > PAYLOAD_LIMIT) {
    throw new LimitError(`the payload is over Belay's limit of ${PAYLOAD_LIMIT / 1024 / 1024} MiB`);
  }
  const bytes = joined(chunks, size);
  const payload = wholePayload(bytes);
  if (payload) return payload;
  throw new BelayError(
    new TextDecoder().decode(bytes).trim() ? "the payload is not a whole JSON object" : "the payload is empty",
  );
}

function joined(chunks: Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}
