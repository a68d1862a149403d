/** Checkpoints as the commands show them. */
import { duration, listed, oneLine, plural } from "../../base/text.ts";
import type { Checkpoint, Summary } from "../../checkpoint/catalogue.ts";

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

/** The files that a checkpoint changed or holds, and those that it skipped. */
export function describeFiles({ partial, changes, skipped }: Checkpoint): string {
  const files = partial ? describePartial(changes) : describeChanges(changes);
  return skipped.length > 0 ? `${files}; skipped ${listed(skipped.map(fileName), 3)}` : files;
}

export function describeAge({ at }: Checkpoint): string {
  const age = Date.now() - at;
  return age < 60_000 ? "just now" : `${duration(age)} ago`;
}

export function checkpointJson({ id, at, why, session, branch, partial, changes, skipped }: Checkpoint): object {
  return {
    id,
    at: new Date(at).toISOString(),
    why,
    session: session ?? null,
    branch: branch ?? null,
    partial: partial ?? false,
    changes,
    skipped,
  };
}
