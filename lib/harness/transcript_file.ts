/** Reads the records of a transcript of any size in little memory. */
import { Decompress } from "fzstd";
import { readText } from "../base/files.ts";
import { parseJsonLine } from "../base/lines.ts";

const CHUNK_BYTES = 64 * 1024;
const MAX_LINE_BYTES = 16 * 1024 * 1024;
const decoder = new TextDecoder();

/** Whether a later read can go on where an earlier one ended. */
export function isAppendOnly(path: string): boolean {
  return path.endsWith(".jsonl");
}

/** The records from `cursor.offset`, which moves along. A torn or oversized line gives `undefined`. */
export function* readRecords(path: string, cursor = { offset: 0 }): Generator<unknown> {
  if (path.endsWith(".json")) return yield parseJsonLine(readText(path) ?? "");
  const chunks = readChunks(path, cursor.offset);
  for (const { text, bytes, ended } of splitLines(path.endsWith(".zst") ? decompress(chunks) : chunks)) {
    const record = parseJsonLine(text);
    // The harness may be halfway through writing the last line.
    if (!ended && record === undefined) return;
    cursor.offset += bytes;
    yield record;
  }
}

/** Each chunk is valid only until the next. */
function* readChunks(path: string, start: number): Generator<Uint8Array> {
  const file = Deno.openSync(path);
  try {
    file.seekSync(start, Deno.SeekMode.Start);
    const buffer = new Uint8Array(CHUNK_BYTES);
    for (let count; (count = file.readSync(buffer));) yield buffer.subarray(0, count);
  } finally {
    file.close();
  }
}

function* decompress(chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
  const blocks: Uint8Array[] = [];
  const stream = new Decompress((block) => blocks.push(block));
  for (const chunk of chunks) {
    try {
      stream.push(chunk.slice());
    } catch {
      // What came before the damage still counts.
      return yield* blocks;
    }
    yield* blocks.splice(0);
  }
}

function* splitLines(chunks: Iterable<Uint8Array>): Generator<{ text: string; bytes: number; ended: boolean }> {
  let line = new Uint8Array(CHUNK_BYTES);
  let bytes = 0;
  const append = (piece: Uint8Array) => {
    const start = bytes;
    bytes += piece.length;
    if (bytes > MAX_LINE_BYTES) return;
    if (bytes > line.length) {
      const larger = new Uint8Array(bytes * 2);
      larger.set(line);
      line = larger;
    }
    line.set(piece, start);
  };
  const text = () => bytes > MAX_LINE_BYTES ? "" : decoder.decode(line.subarray(0, bytes));
  for (const chunk of chunks) {
    let start = 0;
    for (let end; (end = chunk.indexOf(10, start) + 1); start = end) {
      append(chunk.subarray(start, end));
      yield { text: text(), bytes, ended: true };
      bytes = 0;
    }
    append(chunk.subarray(start));
  }
  if (bytes) yield { text: text(), bytes, ended: false };
}
