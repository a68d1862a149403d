import { ifPresent, statOf } from "./files.ts";

/** Up to `length` bytes of a regular file from `start`; fewer at its end, none if it is absent. */
export function readRange(path: string, start: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  const file = statOf(path)?.isFile ? ifPresent(() => Deno.openSync(path)) : undefined;
  if (!file) return bytes.subarray(0, 0);
  try {
    file.seekSync(start, Deno.SeekMode.Start);
    let filled = 0;
    while (filled < length) {
      const count = file.readSync(bytes.subarray(filled));
      if (!count) break;
      filled += count;
    }
    return bytes.subarray(0, filled);
  } finally {
    file.close();
  }
}

export interface Tail {
  /** Whole lines, oldest first. */
  lines: string[];
  /** Where the next read should start: just after the last whole line. */
  offset: number;
}

/** The whole lines in a growing file after byte `from`, but in no more than its last `limit` bytes. */
export function readTail(path: string, limit: number, from = 0): Tail {
  const size = statOf(path)?.size ?? 0;
  const wanted = from > size ? 0 : from;
  const start = Math.max(wanted, size - limit);
  const bytes = readRange(path, start, size - start);
  const first = start > wanted ? bytes.indexOf(10) + 1 : 0;
  const end = bytes.lastIndexOf(10) + 1;
  const lines = new TextDecoder().decode(bytes.subarray(first, end)).split("\n").slice(0, -1);
  return { lines, offset: start + end };
}

/** One line of a JSON Lines file, or `undefined` for a torn one. */
export function parseJsonLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

const SEARCH_BYTES = 1024 * 1024;
/** What is looked for is mostly in the last few lines. */
const FIRST_SEARCH_BYTES = 64 * 1024;

/** What `pick` makes of the last line that it accepts, reading backwards from the end and not past byte `from`. */
export function findLast<T>(path: string, pick: (line: string) => T | undefined, from = 0): T | undefined {
  for (let end = statOf(path)?.size ?? 0, round = FIRST_SEARCH_BYTES; end > from; round = SEARCH_BYTES) {
    const start = Math.max(from, end - round);
    const bytes = readRange(path, start, end - start);
    // The first line may have begun earlier, and is left for the next round. One longer than a full round is passed over.
    const cut = start > from ? bytes.subarray(0, -1).indexOf(10) + 1 : 0;
    if (start > from && !cut && round < SEARCH_BYTES) continue;
    for (const line of new TextDecoder().decode(bytes.subarray(cut)).split("\n").reverse()) {
      const picked = pick(line);
      if (picked !== undefined) return picked;
    }
    end = start + cut;
  }
}
