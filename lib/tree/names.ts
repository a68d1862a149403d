/** File names are bytes. Those that are not UTF-8 travel as lone surrogates, and reach git again as they were. */
import { sleep } from "../base/deadline.ts";

const ESCAPE_BASE = 0xdc00;
const ESCAPED = /[\udc80-\udcff]/u;

/** The records of git's `-z` output. */
export function decodeRecords(bytes: Uint8Array): string[] {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const records = text.split("\0");
  records.pop();
  if (!text.includes("\ufffd")) return records;
  let start = 0;
  return records.map((record) => {
    const raw = bytes.subarray(start, bytes.indexOf(0, start));
    start += raw.length + 1;
    const isExact = !record.includes("\ufffd") || new TextEncoder().encode(record).join() === raw.join();
    return isExact ? record : String.fromCharCode(...[...raw].map((byte) => byte < 0x80 ? byte : ESCAPE_BASE + byte));
  });
}

/** Input for git's `-z --stdin`. */
export function encodeRecords(records: readonly string[]): Uint8Array {
  const encoder = new TextEncoder();
  const text = records.map((record) => `${record}\0`).join("");
  if (isUnicode(text)) return encoder.encode(text);
  const bytesOf = (char: string) => isUnicode(char) ? [...encoder.encode(char)] : [char.charCodeAt(0) - ESCAPE_BASE];
  return Uint8Array.from([...text].flatMap(bytesOf));
}

/** Whether Deno's file functions can reach a file of this name. Git reaches all. */
export function isUnicode(name: string): boolean {
  return !ESCAPED.test(name);
}

/** The path in a record of `ls-files --stage` or `ls-tree`. */
export function pathOfRecord(record: string): string {
  return record.slice(record.indexOf("\t") + 1);
}

/** The folders above a relative path, outermost first. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

/** The paths that only `left` has, and those that only `right` has. Both are sorted; a walk is much quicker than sets. */
export function difference(left: readonly string[], right: readonly string[]): [string[], string[]] {
  const onlyLeft: string[] = [];
  const onlyRight: string[] = [];
  let next = 0;
  for (let index = 0; index < left.length; index++) {
    const path = left[index]!;
    if (right[next] === path) {
      next++;
      continue;
    }
    while (next < right.length && right[next]! < path) onlyRight.push(right[next++]!);
    if (right[next] === path) next++;
    // Git lists a file once for each side of a merge conflict.
    else if (path !== left[index - 1]) onlyLeft.push(path);
  }
  return [onlyLeft, onlyRight.concat(right.slice(next))];
}

/** Visits many paths with a pause now and then, without which no deadline could fire. */
export async function forEachPath(
  paths: readonly string[],
  signal: AbortSignal | undefined,
  visit: (path: string) => void,
): Promise<void> {
  for (const [index, path] of paths.entries()) {
    visit(path);
    if (index % 2000 < 1999) continue;
    await sleep(0);
    signal?.throwIfAborted();
  }
}
