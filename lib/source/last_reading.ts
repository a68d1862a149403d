/**
 * Most readings find a few files edited, added or removed since the one before. Hashing those into a copy of that
 * reading spares git writing and listing its whole index, which takes longer than finding the changes.
 */
import { concatBytes } from "@noble/hashes/utils.js";
import { ifPresent, lstatOf, replaceFile } from "../base/files.ts";
import { parseJsonLine } from "../base/lines.ts";
import { decodeRecords, difference, isUnicode, pathOfRecord } from "../base/tree/names.ts";
import { survey } from "../base/tree/survey.ts";
import { array, ifFitting, number, object, text } from "../state/schema.ts";
import { PROJECT_STORE } from "../state/store.ts";
import { type Change, entryOf, withEntries } from "./entries.ts";
import { changedNames } from "./names.ts";

export interface Reading {
  /** The index that it was listed from. */
  index: string;
  /** The names that the project's git gave. */
  names: Uint8Array;
}

/** The first line of the file. The index's entries follow it, and then the names; it has the length of each. */
const HEADER = object({ format: number, index: text, unindexed: array(text), entries: number, names: number });
const FORMAT = 2;

/** Changed files are hashed at every reading until the index is written again, so only a few may wait for that. */
const MOST_FILES = 100;
const MOST_BYTES = 2 * 1024 * 1024;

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
  const header = { format: FORMAT, index: stampOf(index), unindexed, entries: entries.length, names: names.length };
  const line = new TextEncoder().encode(`${JSON.stringify(header)}\n`);
  replaceFile(pathBeside(index), concatBytes(line, entries, names), { durable: false });
}

/** The entries that the index would hold now, or `undefined` unless all that changed is a few regular files. */
export async function amendReading(root: string, reading: Reading, stale: string[]): Promise<Uint8Array | undefined> {
  const kept = stale.length <= MOST_FILES ? keptReading(root, reading.index) : undefined;
  const changes = kept && changedNames(kept.names, reading.names, MOST_FILES);
  if (!changes) return undefined;
  const touched = [...stale.filter((path) => !changes.gone.includes(path)), ...changes.added];
  if (!touched.every(isPlainName)) return undefined;
  const { present } = await survey(root, touched, {});
  const files = [...present].flatMap(([path, { mode, size }]) => mode === undefined ? [] : [{ path, mode, size }]);
  const missing = touched.filter((path) => !files.some((file) => file.path === path));
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (bytes > MOST_BYTES || missing.some((path) => mayExist(`${root}/${path}`))) return undefined;
  // A full reading knows what to do with a file that cannot be read.
  const read = await Promise.all(files.map(({ path, mode }) => entryOf(root, path, mode))).catch(() => undefined);
  const removed = [...changes.gone, ...missing].map((path): Change => [path, new Uint8Array()]);
  return read && withEntries(kept.entries, [...removed, ...read]);
}

function keptReading(root: string, index: string): { entries: Uint8Array; names: Uint8Array } | undefined {
  if (!lstatOf(pathBeside(index))?.isFile) return undefined;
  const content = Deno.readFileSync(pathBeside(index));
  const body = content.subarray(content.indexOf(10) + 1);
  const kept = ifFitting(HEADER, parseJsonLine(new TextDecoder().decode(content.subarray(0, -body.length))));
  if (kept?.format !== FORMAT || kept.index !== stampOf(index) || kept.entries + kept.names !== body.length) return;
  // Git lists a tracked file that was deleted, and would not say that it is back.
  if (kept.unindexed.some((path) => mayExist(`${root}/${path}`))) return;
  return { entries: body.subarray(0, kept.entries), names: body.subarray(kept.entries) };
}

/** Whether a full reading is sure to take a file of this name. */
function isPlainName(path: string): boolean {
  return isUnicode(path) && !path.toLowerCase().split("/").some((name) => name === ".git" || name === PROJECT_STORE);
}

function mayExist(path: string): boolean {
  try {
    return lstatOf(path) !== undefined;
  } catch {
    return true;
  }
}
