import { LATE, within } from "../base/deadline.ts";
import { BelayError } from "../base/errors.ts";
import { parseJsonLine } from "../base/lines.ts";

const PAYLOAD_LIMIT = 32 * 1024 * 1024;
/** A pause this long may be the end of a payload whose writer keeps the pipe open. */
const PAUSE_MS = 25;
const GIVE_UP_MS = 2000;

export class PayloadTooLargeError extends BelayError {
  constructor() {
    super(`the payload is over Belay's limit of ${PAYLOAD_LIMIT / 1024 / 1024} MiB`);
  }
}

export interface Payload {
  value: unknown;
  text: string;
}

/** Reads one JSON value, without waiting for the end of the input. */
export async function readPayload(): Promise<Payload> {
  const buffer = new Uint8Array(64 * 1024);
  const chunks: Uint8Array[] = [];
  let text = "";
  let size = 0;
  const whole = (): Payload | undefined => {
    text = new TextDecoder().decode(joined(chunks, size));
    const value = text.trimEnd().endsWith("}") ? parseJsonLine(text) : undefined;
    return value === undefined ? undefined : { value, text };
  };
  // Input past the limit is still drained for a while, as a harness may discard the answer of a hook that broke its pipe.
  while (size <= PAYLOAD_LIMIT * 4) {
    const reading = Deno.stdin.read(buffer);
    let count = await within(size ? PAUSE_MS : GIVE_UP_MS, reading);
    if (count === LATE && size && size <= PAYLOAD_LIMIT) {
      const payload = whole();
      if (payload) return payload;
      count = await within(GIVE_UP_MS, reading);
    }
    if (count === LATE || count === null) break;
    const isFirst = size === 0;
    size += count;
    if (size <= PAYLOAD_LIMIT) chunks.push(buffer.slice(0, count));
    const payload = isFirst ? whole() : undefined;
    if (payload) return payload;
  }
  if (size > PAYLOAD_LIMIT) throw new PayloadTooLargeError();
  const payload = whole();
  if (payload) return payload;
  throw new BelayError(text.trim() ? "the payload is not a whole JSON object" : "the payload is empty");
}

function joined(chunks: Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}
