import { isLinkedWorktree } from "../base/repository.ts";
import { foldersAbove } from "../tree/names.ts";

/**
 * Gives a test of whether a path in `root` is a linked worktree or lies in one. That is another session's tree,
 * although a checkpoint can hold files there: one of format 1, or one from before the worktree was added.
 */
export function linkedWorktreeTest(root: string): (path: string) => boolean {
  const known = new Map<string, boolean>();
  const isWorktree = (folder: string) => {
    if (!known.has(folder)) known.set(folder, isLinkedWorktree(`${root}/${folder}`));
    return known.get(folder)!;
  };
  return (path) => [...foldersAbove(path), path].some(isWorktree);
}
