/**
 * Most readings find the same names as the one before, and a few files edited. Hashing those into a copy of that
 * reading spares git writing and listing its whole index, which takes longer than finding the edits.
 */
import { concatBytes } from "@noble/hashes/utils.js";
import { ifPresent, lstatOf, replaceFile } from "../base/files.ts";
import { parseJsonLine } from "../base/lines.ts";
import { decodeRecords, difference, isUnicode, pathOfRecord } from "../base/tree/names.ts";
import { survey } from "../base/tree/survey.ts";
import { array, ifFitting, number, object, text } from "../state/schema.ts";
import { hexDigest } from "./hex_digest.ts";

export interface Reading {
  /** The index that it was listed from. */
  index: string;
  /** A digest of the names that the project's git gave. */
  names: string;
}

/** The first line of the file. The index's entries follow it. */
const HEADER = object({ format: number, index: text, names: text, unindexed: array(text), length: number });

/** Edited files are hashed at every reading until the index is written again, so only a few may wait for that. */
const MOST_FILES = 100;
const MOST_BYTES = 2 * 1024 * 1024;

/** An entry is `<mode> <id> 0`, a tab, the path and a NUL. */
const BEFORE_PATH = 50;

const pathBeside = (index: string) => `${index}.entries`;

function stampOf(index: string): string {
  const info = lstatOf(index);
  return `${info?.size}:${info?.mtime?.getTime()}`;
}

/** Call it before the index changes. */
export function forgetReading(index: string): void {
  ifPresent(() => Deno.removeSync(pathBeside(index)));
}

/** `files` are the sorted names, and `entries` what the index holds for them. */
export function keepReading({ index, names }: Reading, files: string[], entries: Uint8Array): void {
  const records = decodeRecords(entries);
  const [unindexed] = records.length === files.length ? [[]] : difference(files, records.map(pathOfRecord).sort());
  if (unindexed.length > MOST_FILES || !unindexed.every(isUnicode)) return;
  const header = { format: 1, index: stampOf(index), names, unindexed, length: entries.length };
  const line = new TextEncoder().encode(`${JSON.stringify(header)}\n`);
  replaceFile(pathBeside(index), concatBytes(line, entries), { durable: false });
}

/** The entries that the index would hold with `stale` read again, or `undefined` if more than file contents changed. */
export async function amendReading(root: string, reading: Reading, stale: string[]): Promise<Uint8Array | undefined> {
  const entries = stale.length <= MOST_FILES ? keptEntries(root, reading) : undefined;
  if (!entries || !stale.length) return entries;
  const { present } = await survey(root, stale, {});
  const modes = stale.flatMap((path) => present.get(path)?.mode ?? []);
  const bytes = [...present.values()].reduce((sum, { size }) => sum + size, 0);
  if (modes.length < stale.length || bytes > MOST_BYTES) return undefined;
  // A full reading knows what to do with a file that cannot be read.
  const hashing = Promise.all(stale.map((path) => blobId(`${root}/${path}`))).catch(() => undefined);
  const offsets = stale.map((path) => offsetOf(path, entries));
  const ids = await hashing;
  if (!ids || offsets.includes(-1)) return undefined;
  for (const [at, offset] of offsets.entries()) {
    entries.set(new TextEncoder().encode(`${modes[at]! & 0o100 ? 100755 : 100644} ${ids[at]}`), offset);
  }
  return entries;
}

function keptEntries(root: string, { index, names }: Reading): Uint8Array | undefined {
  if (!lstatOf(pathBeside(index))?.isFile) return undefined;
  const content = Deno.readFileSync(pathBeside(index));
  const entries = content.subarray(content.indexOf(10) + 1);
  const kept = ifFitting(HEADER, parseJsonLine(new TextDecoder().decode(content.subarray(0, -entries.length))));
  const isCurrent = kept?.format === 1 && kept.index === stampOf(index) && kept.names === names &&
    kept.length === entries.length;
  // Git lists a tracked file that was deleted, and would not say that it is back.
  return isCurrent && !kept.unindexed.some((path) => mayExist(`${root}/${path}`)) ? entries : undefined;
}

function mayExist(path: string): boolean {
  try {
    return lstatOf(path) !== undefined;
  } catch {
    return true;
  }
}

/** The id that git gives a file's bytes. Starting git for a few files would take longer than hashing them. */
async function blobId(path: string): Promise<string> {
  const bytes = await Deno.readFile(path);
  return await hexDigest("SHA-1", concatBytes(new TextEncoder().encode(`blob ${bytes.length}\0`), bytes));
}

/** Where the path's entry starts, or -1. The entries are sorted by the bytes of their paths. */
function offsetOf(path: string, entries: Uint8Array): number {
  const wanted = new TextEncoder().encode(`${path}\0`);
  for (let low = 0, high = entries.length; low < high;) {
    const start = entries.subarray(0, (low + high) >> 1).lastIndexOf(0) + 1;
    const differing = wanted.findIndex((byte, at) => byte !== entries[start + BEFORE_PATH + at]);
    if (differing < 0) return start;
    if (wanted[differing]! < entries[start + BEFORE_PATH + differing]!) high = start;
    else low = entries.indexOf(0, start) + 1 || high;
  }
  return -1;
}
