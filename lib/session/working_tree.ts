import { BelayError } from "../base/errors.ts";
import { isInside, realPath } from "../base/paths.ts";
import { findRepository } from "../base/repository.ts";
import { isOpenGoal } from "../model/goal.ts";
import type { Session } from "./session.ts";

/** The tree that new work begun in `cwd` is about: the session's own, another worktree of it, or a repository in it. */
export function treeForNewWork(session: Session, cwd: string): string {
  const folder = realPath(cwd);
  const [own, here] = [findRepository(session.root()), findRepository(folder)];
  if (own && here?.commonDir === own.commonDir) return here.root;
  if (isInside(session.root(), folder)) return !own && here ? here.root : session.root();
  throw new BelayError(`${folder} is outside this session's project, ${session.root()}. Run the command there.`);
}

/** The tree that the session's open work is about, else the one for new work. */
export function workingTree(session: Session, cwd: string): string {
  const { cycle, goal } = session.work();
  return cycle?.root ?? (isOpenGoal(goal) ? goal?.root : undefined) ?? treeForNewWork(session, cwd);
}
