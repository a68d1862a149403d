/**
 * Most readings find a few files edited, added or removed since the one before. Hashing those into a copy of that
 * reading spares git writing and listing its whole index, which takes longer than finding the changes.
 */
import { concatBytes } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import type { Env } from "../base/env.ts";
import { ifPresent, lstatOf, replaceFile } from "../base/files.ts";
import { parseJsonLine } from "../base/lines.ts";
import { type Listing, listNested } from "./listing.ts";
import { decodeRecords, difference, isUnicode, pathOfRecord } from "./names.ts";
import { survey } from "./survey.ts";
import { PROJECT_STORE } from "../state/store.ts";
import { type Change, entryOf, withEntries } from "./entries.ts";
import { changedNames } from "./changed_names.ts";

/** What `ls-files --stage` would say of the whole tree, and the folders in it that are repositories. */
export interface Reading {
  entries: Uint8Array;
  repositories: string[];
}

/** A kept reading, with the names that git gave then in each folder, and those that it gives now below the root. */
export interface LastReading extends Reading {
  before: Map<string, Uint8Array>;
  now: Map<string, Uint8Array>;
}

/** The first line of the file. The index's entries follow it, and then each folder's names; it has their lengths. */
const HEADER = z.object({
  format: z.number(),
  index: z.string(),
  unindexed: z.array(z.string()),
  entries: z.number(),
  folders: z.array(z.tuple([z.string(), z.number()])),
});
const FORMAT = 3;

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

/** `entries` are what the index holds for the listed files. */
export function keepReading(index: string, { files, said }: Listing, entries: Uint8Array): void {
  if (!said) return;
  const records = decodeRecords(entries);
  const [unindexed] = records.length === files.length ? [[]] : difference(files, records.map(pathOfRecord).sort());
  if (unindexed.length > MOST_FILES || !unindexed.every(isUnicode)) return;
  const folders = [...said].map(([prefix, names]) => [prefix, names.length]);
  const header = { format: FORMAT, index: stampOf(index), unindexed, entries: entries.length, folders };
  const line = new TextEncoder().encode(`${JSON.stringify(header)}\n`);
  replaceFile(pathBeside(index), concatBytes(line, entries, ...said.values()), { durable: false });
}

/** The reading that was kept with the index as it is, if its folders can still be listed one by one. */
export async function lastReading(root: string, index: string, env: Env): Promise<LastReading | undefined> {
  if (!lstatOf(pathBeside(index))?.isFile) return undefined;
  const content = Deno.readFileSync(pathBeside(index));
  let end = content.indexOf(10) + 1;
  const kept = HEADER.safeParse(parseJsonLine(new TextDecoder().decode(content.subarray(0, end)))).data;
  if (kept?.format !== FORMAT || kept.index !== stampOf(index)) return undefined;
  const next = (length: number) => content.subarray(end, end += length);
  const entries = next(kept.entries);
  const before = new Map(kept.folders.map(([prefix, length]) => [prefix, next(length)]));
  // Git lists a tracked file that was deleted, and would not say that it is back.
  if (end !== content.length || kept.unindexed.some((path) => mayExist(`${root}/${path}`))) return undefined;
  const last: LastReading = { entries, repositories: [""], before, now: new Map() };
  for (const prefix of [...before.keys()].filter(Boolean)) {
    const nested = await listNested(root, prefix, env);
    if (!nested) return undefined;
    last.now.set(prefix, nested.said);
    if (nested.isRepository) last.repositories.push(prefix);
  }
  return last;
}

/** The reading as it would be now, or `undefined` unless all that changed is a few regular files. */
export async function amendReading(
  root: string,
  last: LastReading,
  rootNames: Uint8Array,
  stale: string[],
): Promise<Reading | undefined> {
  const changes = stale.length <= MOST_FILES && changesSince(last, rootNames);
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
  const entries = read && withEntries(last.entries, [...removed, ...read]);
  return entries && { entries, repositories: last.repositories };
}

function changesSince(
  { before, now }: LastReading,
  rootNames: Uint8Array,
): { gone: string[]; added: string[] } | undefined {
  const gone: string[] = [];
  const added: string[] = [];
  for (const [prefix, names] of before) {
    const changes = changedNames(names, now.get(prefix) ?? rootNames, MOST_FILES - gone.length - added.length);
    if (!changes) return undefined;
    gone.push(...changes.gone.map((name) => prefix + name));
    added.push(...changes.added.map((name) => prefix + name));
  }
  // A nested repository that is no longer listed takes its files with it.
  return gone.some((name) => before.has(name) || before.has(`${name}/`)) ? undefined : { gone, added };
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
