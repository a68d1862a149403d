/** A file can be new to the tree and yet old, as after `mv .env env.bak`. Removing it would remove its only copy. */
import { isStampedSince } from "../base/file_time.ts";
import { lstatOf } from "../base/files.ts";
import { isUnicode, pathOfRecord } from "../tree/names.ts";
import type { Shadow } from "../tree/shadow.ts";
import type { Checkpoint } from "./catalogue.ts";
import { copyObject } from "./copies.ts";

/** Which of `paths`, that the tree `present` has and `target` lacks, hold content from outside `target`'s tree. */
export async function movedIn(
  shadow: Shadow,
  present: string,
  target: Checkpoint,
  paths: readonly string[],
  known: readonly Checkpoint[],
): Promise<string[]> {
  if (paths.length === 0) return [];
  const [now, then] = await Promise.all([blobsOf(shadow, present), blobsOf(shadow, target.tree)]);
  const kept = new Set(then.values());
  const vanished = await blobsOfVanishedFiles(shadow, known);
  return paths.filter((path) => {
    const blob = now.get(path) ?? "";
    if (kept.has(blob)) return false;
    return vanished.has(blob) || (isUnicode(path) && predates(`${shadow.root}/${path}`, target.at));
  });
}

async function blobsOf(shadow: Shadow, tree: string): Promise<Map<string, string>> {
  const records = await shadow.records(["ls-tree", "-r", "-z", tree]);
  return new Map(records.map((record) => [pathOfRecord(record), record.split(/[ \t]/, 3)[2]!]));
}

/** The content of ignored files that were once copied and are now gone. */
async function blobsOfVanishedFiles(shadow: Shadow, known: readonly Checkpoint[]): Promise<Set<string>> {
  const objects = known.flatMap((checkpoint) => {
    const gone = (checkpoint.copies ?? []).filter(({ path }) => !lstatOf(path));
    return gone.map(({ path }) => `${copyObject(checkpoint, path)}\n`);
  });
  if (objects.length === 0) return new Set();
  const input = new TextEncoder().encode(objects.join(""));
  return new Set((await shadow.text(["cat-file", "--batch-check=%(objectname)"], { input })).split("\n"));
}

/** A move keeps both times. An unpacked archive brings old modification times, but its files are newly born. */
function predates(path: string, time: number): boolean {
  const info = lstatOf(path);
  if (!info?.mtime) return false;
  return !isStampedSince(Math.max(info.mtime.getTime(), info.birthtime?.getTime() ?? 0), time);
}
