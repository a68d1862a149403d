import { structuredPatch } from "diff";
import { clip, listed } from "../../base/text.ts";
import type { ChangedFile } from "../../evidence/baseline/changes.ts";

/** The harnesses cut longer output. */
const LONGEST_DIFF = 16_000;
const LONGEST_FILE_DIFF = 6000;
/** Comparing takes time in the square of the lines that differ. */
const MOST_DIFFERENT_LINES = 2000;

/** A unified diff of bounded length. The files in `first` lead it, and those that do not fit are named. */
export async function diffOf(changes: ChangedFile[], first: string[]): Promise<string> {
  const leading = changes.filter(({ path }) => first.includes(path));
  const ordered = [...leading, ...changes.filter((change) => !leading.includes(change))];
  let diff = "";
  const omitted: string[] = [];
  for (const change of ordered) {
    if (diff.length < LONGEST_DIFF) diff += `${await diffOfFile(change)}\n`;
    else omitted.push(change.path);
  }
  return omitted.length ? `${diff}Changed too, but not shown: ${listed(omitted, 100)}` : diff;
}

async function diffOfFile(change: ChangedFile): Promise<string> {
  const { path, status } = change;
  const before = await change.before() ?? "";
  const after = await change.after() ?? "";
  const patch = structuredPatch(path, path, before, after, "", "", { maxEditLength: MOST_DIFFERENT_LINES });
  const heading = `=== ${path} (${status})`;
  if (!patch) return `${heading}: too many lines differ to show`;
  const hunks = patch.hunks.flatMap(({ oldStart, newStart, lines }) => [`@@ -${oldStart} +${newStart} @@`, ...lines]);
  const text = [heading, ...hunks].join("\n");
  return text.length > LONGEST_FILE_DIFF ? `${clip(text, LONGEST_FILE_DIFF)}\n(cut: read the file for the rest)` : text;
}
