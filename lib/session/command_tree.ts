/** Which working tree a command is about. */
import { BelayError } from "../base/errors.ts";
import { realPath } from "../base/folders.ts";
import { quoted, shellWord } from "../base/text.ts";
import { shellIdentities } from "../harness/shell_env.ts";
import type { Session } from "./session.ts";
import { openWorkOf, otherChangedTrees, treeOfWork, treeWithinReach, workingTree } from "./working_tree.ts";

/** Where the session stands. The user's own terminal says nothing about that, so there it is the work's tree. */
export function folderOfCommand(session: Session, cwd: string): string {
  const inAgentShell = shellIdentities(session.env).length > 0;
  return inAgentShell ? cwd : treeOfWork(session.work()) ?? cwd;
}

export function treeOfCommand(session: Session, cwd: string): Promise<string> {
  return workingTree(session, folderOfCommand(session, cwd));
}

/** With changes where the command runs and later ones elsewhere, a guess could verify the wrong tree. `retry` is the command. */
export async function refuseIfTreeIsInDoubt(session: Session, cwd: string, retry: string): Promise<void> {
  const open = openWorkOf(session.work());
  const here = treeWithinReach(session, realPath(folderOfCommand(session, cwd)));
  if (!open || !here || here === open.root) return;
  if (!(await otherChangedTrees(session, open)).includes(here)) return;
  throw new BelayError(
    `This session changed two working trees: this one, and later ${quoted(open.root, 400)}. ` +
      "To have this one judged, remove that worktree or make your next edit here. " +
      `To have that one judged, run: cd ${shellWord(open.root)} && ${retry}`,
  );
}
