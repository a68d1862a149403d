import { bullets, lines, listed, quoted } from "../../base/text.ts";
import type { BranchSwitch } from "../../checkpoint/branch.ts";
import type { RestorePlan } from "../../checkpoint/restore.ts";
import { fileName } from "./describe.ts";

export type RestoredFiles = Record<"restored" | "removed" | "spared", string[]>;

export function filesOf({ changes, spared }: RestorePlan): RestoredFiles {
  const restored = changes.filter(({ kind }) => kind !== "removed").map(({ path }) => path);
  const removed = changes.filter(({ kind }) => kind === "removed").map(({ path }) => path);
  return { restored, removed, spared };
}

export function describeRestore({ restored, removed, spared }: RestoredFiles): string {
  return lines(
    restored.length > 0 && `To write: ${listed(restored.map(fileName), 20)}`,
    removed.length > 0 && `To remove, as made since:\n${bullets(removed.map(fileName))}`,
    spared.length > 0 && `Left alone, as ignored or too large then or now: ${listed(spared.map(fileName), 20)}`,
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
