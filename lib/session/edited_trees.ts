/** The worktrees in which hooks saw the session's root agent edit. */
import * as z from "zod/mini";
import { pushBounded } from "../base/lists.ts";
import type { Format } from "../state/document.ts";
import type { Session } from "./session.ts";

/** The latest edit in one tree. */
const treeEditSchema = () =>
  z.object({
    tree: z.string(),
    /** The tree that the agent stood in, which is another if it reached the file by its path. */
    from: z.string(),
    at: z.number(),
  });

export type TreeEdit = z.infer<ReturnType<typeof treeEditSchema>>;

const EDITED_TREES: Format<{ edits: TreeEdit[] }> = {
  version: 1,
  schema: () => z.object({ edits: z._default(z.array(treeEditSchema()), []) }),
  durable: false,
};
const TREE_LIMIT = 20;

const documentOf = (session: Session) => session.document("edited_trees.json", EDITED_TREES);

/** One for each tree that was edited after `since`, the latest last. */
export function treeEdits(session: Session, since = 0): TreeEdit[] {
  return documentOf(session).readOrEmpty().edits.filter(({ at }) => at >= since);
}

export function noteTreeEdit(session: Session, tree: string, from: string): Promise<void> {
  return documentOf(session).update((stored) => {
    stored.edits = stored.edits.filter((edit) => edit.tree !== tree);
    pushBounded(stored.edits, { tree, from, at: Date.now() }, TREE_LIMIT);
  });
}
