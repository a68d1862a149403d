import { isInside } from "../../base/folders.ts";
import { projectRoot, worktreeHolding } from "../../base/repository.ts";
import { isCheckRunning, reportAgentEdits } from "../../evidence/agent_edits.ts";
import type { Event } from "../../harness/event.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { updateChild } from "../../session/children.ts";
import type { Session } from "../../session/session.ts";
import { EDITED_THIS_TURN } from "../../session/state.ts";

export const noteEdits: Handler<"pre-tool-use" | "post-tool-use"> = {
  id: "note-edits",
  actors: "all",
  async run(event, context) {
    const { session } = context;
    if (!mayEdit(event, context)) return;
    const isNews = event.actor.role === "child" || !session.get(EDITED_THIS_TURN);
    if (!isNews && !isCheckRunning(session.project)) return;
    const { writes, deletes } = await context.effects();
    const paths = [...writes, ...deletes].map(({ path }) => path);
    if (paths.length) await recordEdits(paths, event, session);
  },
};

/** A shell command counts before it runs, as it may edit and then fail. An edit tool counts only once it has worked. */
function mayEdit(event: Event<"pre-tool-use" | "post-tool-use">, context: HookContext): boolean {
  const { kind } = event.call;
  if (event.hook === "pre-tool-use") return kind === "shell" && !context.isRefused();
  return (kind === "edit" || kind === "patch") && !event.result.failed;
}

/** Notes the changed `paths` that lie in the project, for the turn, a running check and the subagent that changed them. */
async function recordEdits(paths: string[], { cwd, actor }: Event, session: Session): Promise<void> {
  const trees = [session.root(), projectRoot(cwd, session.env)];
  const touched = paths.filter((path) =>
    trees.some((tree) => isInside(tree, path)) || worktreeHolding(path, session.root())
  );
  if (touched.length && actor.role === "child") {
    await updateChild(session, actor, (child) => {
      child.lastEditAt = Date.now();
      child.lastEdited = touched.slice(0, 50);
    });
  }
  const store = session.project.root;
  if (touched.some((path) => !isInside(store, path))) await session.set(EDITED_THIS_TURN, true);
  await reportAgentEdits(session.project, paths);
}
