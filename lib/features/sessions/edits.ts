import { isInside } from "../../base/folders.ts";
import { projectRoot, worktreeHolding } from "../../base/repository.ts";
import { reportAgentEdits } from "../../evidence/agent_edits.ts";
import type { Event } from "../../harness/event.ts";
import type { Session } from "../../session/session.ts";
import { EDITED_THIS_TURN } from "../../session/state.ts";

/** Notes the changed `paths` that lie in the project, for the turn, a running check and the subagent that changed them. */
export async function recordEdits(paths: string[], { cwd, actor }: Event, session: Session): Promise<void> {
  const trees = [session.root(), projectRoot(cwd)];
  const touched = paths.filter((path) =>
    trees.some((tree) => isInside(tree, path)) || worktreeHolding(path, session.root())
  );
  if (touched.length && actor.role === "child") {
    const { updateChild } = await import("../../session/children.ts");
    await updateChild(session, actor, (child) => {
      child.lastEditAt = Date.now();
      child.lastEdited = touched.slice(0, 50);
    });
  }
  const store = session.project.root;
  if (touched.some((path) => !isInside(store, path))) await session.set(EDITED_THIS_TURN, true);
  await reportAgentEdits(session.project, paths);
}
