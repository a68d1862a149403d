import { bullets, lines, listed, quoted } from "../../base/text.ts";
import type { BranchSwitch } from "../../checkpoint/branch.ts";
import type { Copy } from "../../checkpoint/catalogue.ts";
import type { CopiedFile } from "../../checkpoint/copies.ts";
import type { RestorePlan } from "../../checkpoint/restore.ts";
import { fileName, shownPath } from "./describe.ts";

export type RestoredFiles = Record<"restored" | "removed" | "spared" | "onlyCopies" | "borrowed", string[]>;

/** `blocked` are the copies that cannot be written back without losing what lies in their place. */
export function filesOf(
  root: string,
  plan: RestorePlan | undefined,
  copies: CopiedFile[],
  blocked: Copy[] = [],
): RestoredFiles {
  const { changes = [], spared = [], onlyCopies = [] } = plan ?? {};
  const named = ({ path }: Copy) => shownPath(root, path);
  const restored = changes.filter(({ kind }) => kind !== "removed").map(({ path }) => path);
  const removed = changes.filter(({ kind }) => kind === "removed").map(({ path }) => path);
  return {
    restored: [...restored, ...copies.map(named)],
    removed,
    spared: [...spared, ...blocked.map(named)],
    onlyCopies,
    borrowed: copies.filter(({ isBorrowed }) => isBorrowed).map(named),
  };
}

export function describeRestore(files: RestoredFiles): string {
  const { restored, removed } = files;
  return lines(
    restored.length > 0 && `To write: ${listed(restored.map(fileName), 20)}`,
    removed.length > 0 && `To remove, as made since:\n${bullets(removed.map(fileName))}`,
    describeExceptions(files),
  );
}

export function describeExceptions({ spared, onlyCopies, borrowed }: RestoredFiles): string {
  return lines(
    spared.length > 0 && `Left alone, as ignored or too large then or now: ${listed(spared.map(fileName), 20)}`,
    onlyCopies.length > 0 &&
      `Left alone, as moved here from an ignored or outside file: ${listed(onlyCopies.map(fileName), 20)}`,
    borrowed.length > 0 &&
      `Ignored, and from an older copy that may lack later changes: ${listed(borrowed.map(fileName), 20)}`,
  );
}

export function describeSwitch({ from, to }: BranchSwitch): string {
  return `The checkpoint was taken on ${quoted(from)}, and ${quoted(to)} is checked out now. ` +
    "A restore does not switch back: it lays the old files over this branch.";
}

export function unsavedPresent(command: string): string {
  return "Nothing was restored, because the present files are in no checkpoint and this command could not save them: " +
    "it may not write to Belay's state folder, or they are still changing. " +
    `Run \`${command}\` as a command of its own, so that the hook before it can save them.`;
}
