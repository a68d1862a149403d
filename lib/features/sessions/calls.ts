/** Facts about tool calls that several features rely on. */
import { basename } from "@std/path/posix";
import { isCheckRunning } from "../../evidence/agent_edits.ts";
import type { Handler } from "../../runtime/hook.ts";
import { expectMachinePrompt } from "../../runtime/prompts.ts";
import { EDITED_THIS_TURN } from "../../session/state.ts";
import { recordEdits } from "./edits.ts";

/** A shell command is noted before it runs, as it may edit and then fail; an edit tool only once it has worked. */
export const noteEdits: Handler<"pre-tool-use" | "post-tool-use"> = {
  id: "note-edits",
  actors: "all",
  run(event, context) {
    const edits = event.hook === "pre-tool-use"
      ? event.call.kind === "shell" && !context.isRefused()
      : (event.call.kind === "edit" || event.call.kind === "patch") && !event.result.failed;
    const isNews = event.actor.role === "child" || !context.session.get(EDITED_THIS_TURN);
    if (!edits || (!isNews && !isCheckRunning(context.session.project))) return;
    return context.effects().then(({ writes, deletes }) => {
      const paths = [...writes, ...deletes].map(({ path }) => path);
      return paths.length ? recordEdits(paths, event, context.session) : undefined;
    });
  },
};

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
    const name = basename(context.env.get("BELAY_BIN") ?? "belay");
    if (!call.command.toLowerCase().includes("belay") && !call.command.includes(name)) return;
    return import("./pass_session.ts").then(({ withSession }) => withSession(call.command, context));
  },
};
