/** Facts about tool calls that several features rely on. */
import { isInside, nameOf } from "../base/paths.ts";
import { projectRoot } from "../base/repository.ts";
import type { Event } from "../harness/event.ts";
import type { Handler, HookContext } from "../runtime/hook.ts";
import { expectMachinePrompt } from "../runtime/prompts.ts";

/** A shell command is noted before it runs, as it may edit and then fail; an edit tool only once it has worked. */
export const noteEdits: Handler<"pre-tool-use" | "post-tool-use"> = {
  id: "note-edits",
  actors: "all",
  run(event, context) {
    const edits = event.hook === "pre-tool-use"
      ? event.call.kind === "shell" && !context.isRefused()
      : (event.call.kind === "edit" || event.call.kind === "patch") && !event.result.failed;
    const isNews = event.actor.role === "child" || !context.session.record.turnMarks.includes("edited");
    if (edits && isNews) return recordEdits(event, context);
  },
};

async function recordEdits(event: Event, context: HookContext): Promise<void> {
  const { session } = context;
  const { writes, deletes } = await context.effects();
  if (!writes.length && !deletes.length) return;
  const trees = [session.root(), projectRoot(event.cwd)];
  const touched = [...writes, ...deletes].filter(({ path }) => trees.some((tree) => isInside(tree, path)));
  if (touched.length && event.actor.role === "child") {
    const { updateChild } = await import("../session/children.ts");
    await updateChild(session, event.actor, (child) => {
      child.lastEditAt = Date.now();
      child.lastEdited = touched.slice(0, 50).map(({ path }) => path);
    });
  }
  const store = session.project.root;
  if (touched.some(({ path }) => !isInside(store, path))) await session.markTurn("edited");
}

export const noteScheduledPrompt: Handler<"pre-tool-use"> = {
  id: "note-scheduled-prompt",
  actors: "all",
  run({ call }, { session, isRefused }) {
    const prompt = call.kind === "schedule" && !isRefused() ? call.prompt : undefined;
    if (prompt) return session.update((record) => expectMachinePrompt(record, prompt));
  },
};

/** Tells Belay's commands their session, where the harness's shell does not. */
export const passSession: Handler<"pre-tool-use"> = {
  id: "pass-session",
  actors: "all",
  runsWhenOff: true,
  run({ call }, context) {
    if (context.harness.exportsSession || call.kind !== "shell") return;
    const name = nameOf(context.env.get("BELAY_BIN") ?? "belay");
    if (!call.command.toLowerCase().includes("belay") && !call.command.includes(name)) return;
    return import("./pass_session.ts").then(({ withSession }) => withSession(call.command, context));
  },
};
