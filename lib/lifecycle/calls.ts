/** Facts about tool calls that several features rely on. */
import { basename, join } from "pathe";
import { isInside } from "../base/paths.ts";
import { projectRoot } from "../base/repository.ts";
import { shellWord } from "../base/text.ts";
import type { Event } from "../harness/event.ts";
import type { Handler, HookContext } from "../runtime/hook.ts";
import { expectMachinePrompt } from "../runtime/prompts.ts";
import { rewrite } from "../runtime/verdict.ts";
import { belayCalls } from "../shell/belay_calls.ts";
import { PROJECT_STORE } from "../state/store.ts";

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
  const store = join(session.record.launchFolder, PROJECT_STORE);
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

/** The start of a command line up to Belay's subcommand, where a flag can go without changing anything else. */
const LEADING_CALL = /^\s*(?:[^\s'"]|'[^']*')*belay'? +[a-z]+(?=\s|$)/;

/** Tells Belay's commands their session, where the harness's shell does not. */
export const passSession: Handler<"pre-tool-use"> = {
  id: "pass-session",
  actors: "all",
  runsWhenOff: true,
  run({ call }, context) {
    if (context.harness.exportsSession || call.kind !== "shell") return;
    const name = basename(context.env.get("BELAY_BIN") ?? "belay");
    if (!/belay/i.test(call.command) && !call.command.includes(name)) return;
    return context.effects().then((effects) => {
      const count = belayCalls(effects, context.env).length;
      if (!count && !call.command.includes("BELAY_BIN")) return;
      const id = shellWord(context.session.id);
      // A flag keeps the command matching the user's permission rules, which an `export` in front would not.
      const command = count === 1 && effects.runs[0]?.program === "belay" && LEADING_CALL.test(call.command)
        ? call.command.replace(LEADING_CALL, (start) => `${start} --session=${id}`)
        : `export BELAY_SESSION=${id}; ${call.command}`;
      return rewrite({ command });
    });
  },
};
