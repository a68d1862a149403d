/** Which working tree a command is about. */
import { BelayError } from "../base/errors.ts";
import { realPath } from "../base/folders.ts";
import { quoted, shellWord } from "../base/text.ts";
import { shellIdentities } from "../harness/shell_env.ts";
import type { Session } from "../session/session.ts";
import { openWorkOf, otherChangedTrees, treeOfWork, treeWithinReach, workingTree } from "../session/working_tree.ts";
import type { CommandContext } from "./command.ts";

/** Where the session stands. The user's own terminal says nothing about that, so there it is the work's tree. */
export function folderOfCommand({ cwd, env }: CommandContext, session: Session): string {
  const inAgentShell = shellIdentities(env).length > 0;
  return inAgentShell ? cwd : treeOfWork(session.work()) ?? cwd;
}

export function treeOfCommand(context: CommandContext, session: Session): Promise<string> {
  return workingTree(session, folderOfCommand(context, session));
}

/** With changes where the command runs and later ones elsewhere, a guess could verify the wrong tree. */
export async function refuseIfTreeIsInDoubt(context: CommandContext, session: Session, words: string): Promise<void> {
  const open = openWorkOf(session.work());
  const here = treeWithinReach(session, realPath(folderOfCommand(context, session)));
  if (!open || !here || here === open.root) return;
  if (!(await otherChangedTrees(session, open)).includes(here)) return;
  throw new BelayError(
    `This session changed two working trees: this one, and later ${quoted(open.root, 400)}. ` +
      "To have this one judged, remove that worktree or make your next edit here. " +
      `To have that one judged, run: cd ${shellWord(open.root)} && ${context.hint(words)}`,
  );
}
