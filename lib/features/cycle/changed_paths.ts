import { isLinkedWorktree } from "../../base/repository.ts";
import type { Effects } from "../../shell/effects.ts";

/** These bring work from elsewhere into the tree that they run in. */
const MERGING = ["merge", "cherry-pick", "apply", "am"];

/** The files that a call writes or deletes, and the folders in which it has git merge. */
export function pathsChangedBy({ writes, deletes, runs }: Effects): string[] {
  const merges = runs.filter(({ program, args }) => program === "git" && MERGING.includes(args[0] ?? ""));
  // Removing a whole worktree is no work in it.
  const removals = deletes.filter(({ path }) => !isLinkedWorktree(path));
  return [...[...writes, ...removals].map(({ path }) => path), ...merges.flatMap(({ cwd }) => cwd ?? [])];
}
