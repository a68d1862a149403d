/** File names are bytes. Those that are not UTF-8 travel as lone surrogates, and reach git again as they were. */

const ESCAPE_BASE = 0xdc00;
const ESCAPED = /[\udc80-\udcff]/u;

/** The records of git's `-z` output. */
export function decodeRecords(bytes: Uint8Array): string[] {
  const records = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).split("\0");
  records.pop();
  if (!records.some((record) => record.includes("\ufffd"))) return records;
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
