/** Takes a session's work to the worktree that its root agent edits. */
import { isInside, realPath } from "../../base/folders.ts";
import { askGit, GitError } from "../../base/git.ts";
import { isLinkedWorktree } from "../../base/repository.ts";
import { hasOpenWork } from "../../model/work.ts";
import type { Handler, Reply } from "../../runtime/hook.ts";
import { inform, notify } from "../../runtime/verdict.ts";
import { noteTreeEdit, treeEdits } from "../../session/edited_trees.ts";
import type { Session } from "../../session/session.ts";
import { takeWorkTo, treeOfWork, treeWithinReach } from "../../session/working_tree.ts";
import type { Effects } from "../../shell/effects.ts";
import { workMoved } from "./wording.ts";

/** Enough to find the tree of a call that names thousands of files. */
const MOST_PATHS = 20;
/** These git commands bring work from elsewhere into the tree that they run in. */
const MERGING = ["merge", "cherry-pick", "apply", "am"];

/** An edit shows which worktree the session works in, whatever folder its shell stands in. */
export const followEdits: Handler<"pre-tool-use"> = {
  id: "follow-edits",
  async run(event, context) {
    if (context.isRefused() || !context.session.readableWork()) return;
    const paths = pathsChangedBy(await context.effects());
    if (!paths.length) return;
    return await followEditsTo(paths, event.cwd, context.session);
  },
};

/** The files that a call writes or deletes, and the folders in which it has git merge. */
function pathsChangedBy({ writes, deletes, runs }: Effects): string[] {
  const merges = runs.filter(({ program, args }) => program === "git" && MERGING.includes(args[0] ?? ""));
  // Removing a whole worktree is no work in it.
  const removals = deletes.filter(({ path }) => !isLinkedWorktree(path));
  const files = [...writes, ...removals].map(({ path }) => path);
  return [...files, ...merges.flatMap(({ cwd }) => cwd ?? [])];
}

async function followEditsTo(paths: string[], cwd: string, session: Session): Promise<Reply> {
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
