import { statOf } from "../../base/files.ts";
import { treeEdits } from "../../session/edited_trees.ts";
import type { Session } from "../../session/session.ts";
import { treeOfWork, workingTree } from "../../session/working_tree.ts";

/** With no work open, the latest edit says which tree the session works in. */
export async function treeOfTurn(session: Session, cwd: string): Promise<string> {
  const edited = treeOfWork(session.work()) ? undefined : treeEdits(session).at(-1)?.tree;
  const isElsewhere = edited && edited !== session.root() && statOf(edited);
  return isElsewhere ? edited : await workingTree(session, cwd);
}
