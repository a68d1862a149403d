/** Diffs that are fit to store and to share: of bounded size, and with secrets masked. */
import { digest } from "../../base/digest.ts";
import { maskedLines } from "../../base/secrets.ts";
import { clip, withVisibleControls } from "../../base/text.ts";
import type { FileDiff } from "../../model/work_record.ts";
import type { ChangedFile } from "../baseline/changes.ts";

const MOST_FILES_READ = 100;
const LONGEST_TEXT = 1_000_000;
/** Comparing takes time in the square of the lines that differ. */
const MOST_DIFFERENT_LINES = 2000;
const LINES_PER_FILE = 400;
const LINES_IN_ALL = 4000;
const LONGEST_LINE = 400;

/** Any line of these can be a secret, whatever it looks like. */
const SECRET_FILE =
  /(?:^|\/)(?:\.env(?!.*\.(?:example|sample|template)$)(?:rc|\..+)?|\.(?:netrc|npmrc|pypirc|pgpass|htpasswd)|id_(?:rsa|dsa|ecdsa|ed25519)|credentials(?:\.json)?|secrets?\.(?:json|ya?ml|toml))$|\.(?:env|pem|key|tfvars|tfstate)$/i;

export async function fileDiffs(changes: ChangedFile[]): Promise<FileDiff[]> {
  const diffs: FileDiff[] = [];
  let room = LINES_IN_ALL;
  for (const change of changes) {
    const diff = diffs.length < MOST_FILES_READ
      ? await diffOf(change, Math.min(room, LINES_PER_FILE))
      : withoutLines(change, "Too many files changed to show this one.");
    for (const { lines } of diff.hunks) room -= lines.length;
    diffs.push(diff);
  }
  return diffs;
}

function withoutLines({ path, status }: ChangedFile, note: string): FileDiff {
  return { path, status, added: 0, removed: 0, hunks: [], note };
}

async function diffOf(change: ChangedFile, room: number): Promise<FileDiff> {
  const { path, status } = change;
  if (SECRET_FILE.test(path)) return withoutLines(change, "Not shown, as such a file often holds secrets.");
  const before = status === "added" ? "" : await change.before();
  const after = status === "removed" ? "" : await change.after();
  if (before === undefined || after === undefined || Math.max(before.length, after.length) > LONGEST_TEXT) {
    return withoutLines(change, "The file is binary, or too large to show.");
  }
  const { structuredPatch } = await import("diff");
  const patch = structuredPatch(path, path, before, after, "", "", { context: 3, maxEditLength: MOST_DIFFERENT_LINES });
  if (!patch) return withoutLines(change, "Too many lines differ to show.");

  // Whole files are masked, as a hunk can begin in the middle of a key.
  const [oldLines, newLines] = [maskedLines(before), maskedLines(after)];
  const diff: FileDiff = { path, status, added: 0, removed: 0, hunks: [], after: digest(after) };
  for (const { oldStart, newStart, lines } of patch.hunks) {
    const shown: string[] = [];
    let [oldIndex, newIndex] = [oldStart - 1, newStart - 1];
    for (const [sign] of lines.filter((line) => !line.startsWith("\\"))) {
      const text = (sign === "-" ? oldLines[oldIndex] : newLines[newIndex]) ?? "";
      if (sign !== "+") oldIndex++;
      if (sign !== "-") newIndex++;
      if (sign === "+") diff.added++;
      if (sign === "-") diff.removed++;
      if (room-- > 0) shown.push(sign + clip(withVisibleControls(text.replace(/\r$/, "")), LONGEST_LINE));
      else diff.note = "The rest of this diff is left out.";
    }
    if (shown.length) diff.hunks.push({ oldStart, newStart, lines: shown });
  }
  return diff;
}
