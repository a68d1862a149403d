/** Notes the edits of files that people look at, and whether the agent has looked at the result since. */
import { isInside } from "../../base/folders.ts";
import { pushBounded } from "../../base/lists.ts";
import { projectRoot } from "../../base/repository.ts";
import { isObservation } from "../../harness/observation.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import type { Session } from "../../session/session.ts";
import { editsSinceLastLook, unseenVisualEdits, visualsDocument } from "../../session/visuals.ts";

const EVENT_LIMIT = 200;
const VISUAL_FILE = /\.(?:x?html?|s?css|sass|less|styl|svg|[jt]sx|vue|svelte|astro|mdx)$/i;

/** A shell command is noted before it runs, as it may edit and then fail. */
export const noteVisualEdits: Handler<"pre-tool-use"> = {
  id: "note-visual-edits",
  feature: "visual",
  actors: "all",
  async run({ call, cwd }, context) {
    if (call.kind === "shell" && !context.isRefused()) await recordEdits(cwd, context);
  },
};

export const trackVisuals: Handler<"post-tool-use"> = {
  id: "track-visuals",
  feature: "visual",
  actors: "all",
  async run({ call, result, cwd }, context) {
    if (isObservation(call, result)) return await recordObservation(call.name, context.session);
    const isEdit = call.kind === "edit" || call.kind === "patch";
    if (isEdit && !result.failed) await recordEdits(cwd, context);
  },
};

/** Records the project's visual files among those that this event's call writes. */
async function recordEdits(cwd: string, { session, effects }: HookContext): Promise<void> {
  const { writes } = await effects();
  const paths = writes.map(({ path }) => path).filter((path) => VISUAL_FILE.test(path));
  if (!paths.length) return;
  const trees = [session.root(), projectRoot(cwd, session.env)];
  const files = paths.flatMap((path) => {
    const tree = trees.find((tree) => isInside(tree, path));
    if (!tree || isInside(session.project.root, path)) return [];
    return [path.slice(tree.length + 1)];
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
async function recordObservation(tool: string, session: Session): Promise<void> {
  if (!unseenVisualEdits(session).length) return;
  await visualsDocument(session)
    .update(({ events }) => pushBounded(events, { kind: "observation", subject: tool, at: Date.now() }, EVENT_LIMIT));
}
