/** Takes a session's work to the worktree that its root agent edits. */
import { isInside, realPath } from "../../base/folders.ts";
import { askGit, GitError } from "../../base/git.ts";
import { hasOpenWork } from "../../model/work.ts";
import type { Reply } from "../../runtime/hook.ts";
import { inform, notify } from "../../runtime/verdict.ts";
import { noteTreeEdit, treeEdits } from "../../session/edited_trees.ts";
import type { Session } from "../../session/session.ts";
import { takeWorkTo, treeOfWork, treeWithinReach } from "../../session/working_tree.ts";
import { workMoved } from "./wording.ts";

/** Enough to find the tree of a call that names thousands of files. */
const MOST_PATHS = 20;

export async function followEditsTo(paths: string[], cwd: string, session: Session): Promise<Reply> {
  const work = session.work();
  const latest = treeEdits(session).at(-1);
  const present = treeOfWork(work) ?? latest?.tree ?? session.root();
  const tree = await editedTree(paths.slice(0, MOST_PATHS), present, session);
  if (!tree) return;
  const isEveryday = tree === session.root() && !latest && !hasOpenWork(work);
  if (isEveryday) return;
  await noteTreeEdit(session, tree, treeWithinReach(session, realPath(cwd)) ?? tree);
  if (await takeWorkTo(session, tree)) return [inform(workMoved(tree)), notify(workMoved(tree))];
}

/** The `present` tree if the call edits it at all, else the first other one whose source it edits. */
async function editedTree(paths: string[], present: string, session: Session): Promise<string | undefined> {
  const edits = paths.flatMap((path) => {
    const tree = treeWithinReach(session, path);
    const isSource = tree && !isInside(session.project.root, path) && !isInside(`${tree}/.git`, path);
    return isSource ? [{ path, tree }] : [];
  });
  if (edits.some(({ tree }) => tree === present)) return present;
  for (const { path, tree } of edits) {
    if (!await isIgnored(path, tree, session)) return tree;
  }
}

async function isIgnored(path: string, tree: string, { env }: Session): Promise<boolean> {
  try {
    return await askGit(tree, ["check-ignore", "--", `.${path.slice(tree.length)}`], env) !== "";
  } catch (error) {
    // Where git cannot say, as in a submodule, the file is source.
    if (error instanceof GitError) return false;
    throw error;
  }
}
