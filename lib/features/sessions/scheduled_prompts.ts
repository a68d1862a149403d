import type { Handler } from "../../runtime/hook.ts";
import { expectMachinePrompt } from "../../runtime/prompts.ts";

/** A prompt that the agent schedules must not pass for the user's when it arrives. */
export const noteScheduledPrompt: Handler<"pre-tool-use"> = {
  id: "note-scheduled-prompt",
  actors: "all",
  run({ call }, { session, isRefused }) {
    if (call.kind !== "schedule" || isRefused()) return;
    const { prompt } = call;
    if (prompt) return session.update((record) => expectMachinePrompt(record, prompt));
  },
};
