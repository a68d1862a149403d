/** Edits what `git ls-files --stage -z` prints: `<mode> <id> 0`, a tab, the path and a NUL, sorted by the paths' bytes. */
import { concatBytes } from "@noble/hashes/utils.js";
import { hexDigest } from "./hex_digest.ts";

export type Change = [path: string, entry: Uint8Array];

const BEFORE_PATH = 50;

/** A regular file with its entry. Starting git for a few files would take longer than hashing them. */
export async function entryOf(root: string, path: string, mode: number): Promise<Change> {
  const bytes = Deno.readFileSync(`${root}/${path}`);
  const id = await hexDigest("SHA-1", concatBytes(new TextEncoder().encode(`blob ${bytes.length}\0`), bytes));
  return [path, new TextEncoder().encode(`${mode & 0o100 ? 100755 : 100644} ${id} 0\t${path}\0`)];
}

/** `entries` with each path's new entry, or without the path if that is empty. They are copied only once. */
export function withEntries(entries: Uint8Array, changes: Change[]): Uint8Array {
  const edits = changes.map(([path, entry]) => ({ name: new TextEncoder().encode(`${path}\0`), entry }));
  const pieces: Uint8Array[] = [];
  let copied = 0;
  for (const { name, entry } of edits.sort((one, other) => compare(one.name, other.name, 0))) {
    const { start, end } = placeOf(name, entries);
    pieces.push(entries.subarray(copied, start), entry);
    copied = end;
  }
  return concatBytes(...pieces, entries.subarray(copied));
}

/** How a name that ends in NUL sorts against the one at `start` in `bytes`. */
function compare(name: Uint8Array, bytes: Uint8Array, start: number): number {
  const differing = name.findIndex((byte, at) => byte !== bytes[start + at]);
  return differing < 0 ? 0 : name[differing]! - bytes[start + differing]!;
}

/** Where the path's entry lies, or would go. */
function placeOf(name: Uint8Array, entries: Uint8Array): { start: number; end: number } {
  let low = 0;
  for (let high = entries.length; low < high;) {
    const start = entries.subarray(0, (low + high) >> 1).lastIndexOf(0) + 1;
    const order = compare(name, entries, start + BEFORE_PATH);
    if (order === 0) return { start, end: start + BEFORE_PATH + name.length };
    if (order < 0) high = start;
    else low = entries.indexOf(0, start) + 1 || high;
  }
  return { start: low, end: low };
}
