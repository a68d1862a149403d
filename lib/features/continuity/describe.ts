/** Checkpoints as the commands show them. */
import { relative } from "@std/path/posix";
import { isInside } from "../../base/folders.ts";
import { duration, listed, oneLine, plural, quoted } from "../../base/text.ts";
import type { Checkpoint, Summary } from "../../checkpoint/catalogue.ts";
import { holdsOnlyCopies } from "../../checkpoint/copies.ts";

/** A file name on one line: as it is, or as a JSON string if it holds anything odd. */
export function fileName(path: string): string {
  return oneLine(path, path.length + 1) === path ? path : oneLine(JSON.stringify(path), 1000);
}

/** Such as `2 changed, 1 removed: a.ts, b.ts, c.ts`. */
export function describeChanges(summary: Summary): string {
  const kinds = (["added", "changed", "removed"] as const).filter((kind) => summary[kind] > 0);
  if (kinds.length === 0) return "no file changed";
  const more = summary.added + summary.changed + summary.removed > summary.paths.length ? ["…"] : [];
  const names = [...summary.paths.map(fileName), ...more].join(", ");
  return `${kinds.map((kind) => `${summary[kind]} ${kind}`).join(", ")}: ${names}`;
}

/** Such as `only 12 files: a.ts, b.ts, c.ts, …`. */
function describePartial({ added, paths }: Summary): string {
  if (added === 0) return "no files";
  const more = added > paths.length ? ["…"] : [];
  return `only ${plural(added, "file")}: ${[...paths.map(fileName), ...more].join(", ")}`;
}

/** A path from the tree's root, or the whole path of a file outside it. */
export function shownPath(root: string, path: string): string {
  return isInside(root, path) ? relative(root, path) : path;
}

/** The files that a checkpoint changed or holds, and those that it skipped. */
export function describeFiles(checkpoint: Checkpoint, root: string): string {
  const { partial, changes, skipped, copies = [] } = checkpoint;
  const copied = listed(copies.map(({ path }) => fileName(shownPath(root, path))), 3);
  if (holdsOnlyCopies(checkpoint)) return `only ${copied}`;
  const parts = [
    partial ? describePartial(changes) : changes.paths.length > 0 && describeChanges(changes),
    copied && `with ${copied}`,
    skipped.length > 0 && `skipped ${listed(skipped.map(fileName), 3)}`,
  ];
  return parts.filter(Boolean).join("; ");
}

export function describePrompt(prompt: Checkpoint["prompt"]): string {
  return prompt ? quoted(prompt.text, 100) : "an unknown prompt";
}

export function describeAge({ at }: { at: number }): string {
  const age = Date.now() - at;
  return age < 60_000 ? "just now" : `${duration(age)} ago`;
}

export function checkpointJson(checkpoint: Checkpoint): object {
  const { id, at, why, session, prompt, branch, partial, changes, skipped, copies = [] } = checkpoint;
  return {
    id,
    at: new Date(at).toISOString(),
    why,
    session: session ?? null,
    prompt: prompt?.text ?? null,
    branch: branch ?? null,
    partial: partial ?? false,
    changes,
    skipped,
    copies: copies.map(({ path }) => path),
  };
}
