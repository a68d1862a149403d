/** Edits what `git ls-files --stage -z` prints: `<mode> <id> 0`, a tab, the path and a NUL, sorted by the paths' bytes. */
import { concatBytes } from "@noble/hashes/utils.js";
import { hexDigest } from "./hex_digest.ts";

const BEFORE_PATH = 50;

/** The entry of a regular file. Starting git for a few files would take longer than hashing them. */
export async function entryOf(root: string, path: string, mode: number): Promise<Uint8Array> {
  const bytes = await Deno.readFile(`${root}/${path}`);
  const id = await hexDigest("SHA-1", concatBytes(new TextEncoder().encode(`blob ${bytes.length}\0`), bytes));
  return new TextEncoder().encode(`${mode & 0o100 ? 100755 : 100644} ${id} 0\t${path}\0`);
}

/** `entries` with that entry for the path, by default with none. They may be changed in place. */
export function withEntry(entries: Uint8Array, path: string, entry: Uint8Array = new Uint8Array()): Uint8Array {
  const { start, end } = placeOf(path, entries);
  if (end - start !== entry.length) return concatBytes(entries.subarray(0, start), entry, entries.subarray(end));
  entries.set(entry, start);
  return entries;
}

/** Where the path's entry lies, or would go. */
function placeOf(path: string, entries: Uint8Array): { start: number; end: number } {
  const wanted = new TextEncoder().encode(`${path}\0`);
  let low = 0;
  for (let high = entries.length; low < high;) {
    const start = entries.subarray(0, (low + high) >> 1).lastIndexOf(0) + 1;
    const differing = wanted.findIndex((byte, at) => byte !== entries[start + BEFORE_PATH + at]);
    if (differing < 0) return { start, end: start + BEFORE_PATH + wanted.length };
    if (wanted[differing]! < entries[start + BEFORE_PATH + differing]!) high = start;
    else low = entries.indexOf(0, start) + 1 || high;
  }
  return { start: low, end: low };
}
