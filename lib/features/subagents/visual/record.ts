import { isInside } from "../../../base/folders.ts";
import { pushBounded } from "../../../base/lists.ts";
import { projectRoot } from "../../../base/repository.ts";
import type { HookContext } from "../../../runtime/hook.ts";
import type { Session } from "../../../session/session.ts";
import { editsSinceLastLook, unseenVisualEdits, visualsDocument } from "../../../session/visuals.ts";
import { isVisualFile } from "./files.ts";

const EVENT_LIMIT = 200;

/** Records the project's visual files among those that this event's call writes. */
export async function recordEdits(cwd: string, { session, effects }: HookContext): Promise<void> {
  const trees = [session.root(), projectRoot(cwd)];
  const files = (await effects()).writes.flatMap(({ path }) => {
    const tree = trees.find((tree) => isInside(tree, path));
    return tree && isVisualFile(path) && !isInside(session.project.root, path) ? [path.slice(tree.length + 1)] : [];
  });
  if (!files.length) return;
  await visualsDocument(session).update(({ events }) => {
    for (const subject of files) {
      const repeated = editsSinceLastLook(events).find((edit) => edit.subject === subject);
      if (repeated) events.splice(events.indexOf(repeated), 1);
      pushBounded(events, { kind: "edit", subject, at: Date.now() }, EVENT_LIMIT);
    }
  });
}

/** A look that follows no edit tells nothing, and is not stored. */
export async function recordObservation(tool: string, session: Session): Promise<void> {
  if (!unseenVisualEdits(session).length) return;
  await visualsDocument(session)
    .update(({ events }) => pushBounded(events, { kind: "observation", subject: tool, at: Date.now() }, EVENT_LIMIT));
}
