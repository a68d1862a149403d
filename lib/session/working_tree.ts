/** Which working tree a session's work is about. It follows the session from one worktree to another. */
import { BelayError } from "../base/errors.ts";
import { statOf } from "../base/files.ts";
import { isInside, realPath } from "../base/folders.ts";
import { projectRepository, repositoryWithTop, worktreeHolding } from "../base/repository.ts";
import { quoted } from "../base/text.ts";
import { hasChangedSince, untrackedFiles } from "../tree/changed.ts";
import type { Cycle } from "../model/cycle.ts";
import { isOpenGoal } from "../model/goal.ts";
import { moveWork } from "../model/moves.ts";
import type { Work } from "../model/work.ts";
import { treeEdits } from "./edited_trees.ts";
import type { Session } from "./session.ts";
import { forgetTestFiles } from "./test_files.ts";

/** A cycle or a goal. */
type OpenWork = Pick<Cycle, "root" | "origin" | "commit"> & { startedAt?: number };

export function openWorkOf({ cycle, goal }: Work): OpenWork | undefined {
  return cycle ?? (isOpenGoal(goal) ? goal : undefined);
}

/** The tree that the open cycle or goal was last known to be about. */
export function treeOfWork(work: Work): string | undefined {
  return openWorkOf(work)?.root;
}

/** The tree that new work begun in `cwd` is about: the session's own, another worktree of it, or a repository in it. */
export function treeForNewWork(session: Session, cwd: string): string {
  const folder = realPath(cwd);
  const tree = worktreeHolding(folder, session.root());
  if (!tree) {
    throw new BelayError(`${folder} is outside this session's project, ${session.root()}. Run the command there.`);
  }
  return repositoryWithTop(session.root()) ? tree : projectRepository(folder, session.env)?.root ?? tree;
}

/** A subagent's evidence is about the worktree that it stands in, wherever its parent works. */
export function treeForEvidence(session: Session, cwd: string): string {
  const here = treeForNewWork(session, cwd);
  const parents = treeOfWork(session.work());
  const isRepositoryInLaunchFolder = !repositoryWithTop(here) && parents && isInside(here, parents);
  return isRepositoryInLaunchFolder ? parents : here;
}

/** The tree that holds `path`, if the session's work could follow it there. */
export function treeWithinReach(session: Session, path: string): string | undefined {
  const open = openWorkOf(session.work());
  const known = [open?.origin, open?.root].find((tree) => tree && exists(tree));
  return worktreeHolding(path, known ?? session.root());
}

/** The tree to judge when the session stands in `cwd`. Nothing is stored, as a subagent's command may be asking. */
export async function workingTree(session: Session, cwd: string): Promise<string> {
  const open = openWorkOf(session.work());
  if (!open) return treeForNewWork(session, cwd);
  const here = treeWithinReach(session, realPath(cwd));
  if (!exists(open.root)) return here ?? session.root();
  if (!here || here === open.root) return open.root;
  return await hasMovedTo(here, open, session) ? here : open.root;
}

/** Like `workingTree`, and takes the open work there. */
export async function followSession(session: Session, cwd: string): Promise<string> {
  const root = await workingTree(session, cwd);
  await takeWorkTo(session, root);
  return root;
}

/** Whether a session that stands in another tree than its work's has left that work's tree. */
async function hasMovedTo(here: string, open: OpenWork, session: Session): Promise<boolean> {
  const { root, origin = root, startedAt = 0, commit } = open;
  const edit = treeEdits(session, startedAt).find(({ tree }) => tree === root);
  // It stood here while it edited there, so standing here says nothing.
  if (edit?.from === here) return false;
  if (here !== session.root()) return true;
  // Shells fall back to the launch folder by themselves, so only a change shows that the session works here again.
  const wasPlacedOnPurpose = !edit && root === origin;
  return !wasPlacedOnPurpose && await hasChangedSince(here, { at: edit?.at ?? startedAt, commit }, session.env);
}

/** Makes `root` the tree of the open cycle and goal. True if that is a move. */
export async function takeWorkTo(session: Session, root: string): Promise<boolean> {
  const left = treeOfWork(session.work());
  if (!left || left === root) return false;
  const { cycle, goal } = await session.updateWork((work) => {
    moveWork(work, root);
    return work;
  });
  // Git brings no untracked test into another worktree, and that is no deletion.
  const untracked = exists(left) ? await untrackedFiles(left, session.env) : [];
  const leftBehind = new Set(untracked.filter((path) => !statOf(`${root}/${path}`)));
  for (const open of [cycle, isOpenGoal(goal) ? goal : undefined]) {
    if (open && leftBehind.size) await forgetTestFiles(session, open.id, leftBehind);
  }
  return true;
}

/** The trees besides the judged one that the session edited during this work, and that still hold such a change. */
export async function otherChangedTrees(
  session: Session,
  { root, startedAt = 0, commit }: OpenWork,
): Promise<string[]> {
  const changed: string[] = [];
  for (const { tree } of treeEdits(session, startedAt)) {
    if (tree !== root && await hasChangedSince(tree, { at: startedAt, commit }, session.env)) changed.push(tree);
  }
  return changed;
}

export async function uncheckedTreeNotes(session: Session, open: OpenWork): Promise<string[]> {
  const trees = await otherChangedTrees(session, open);
  return trees.map((tree) => `The session also changed ${quoted(tree, 400)}, and that working tree was not judged.`);
}

function exists(tree: string): boolean {
  return statOf(tree)?.isDirectory === true;
}
