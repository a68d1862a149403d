import type { Handler } from "../../runtime/hook.ts";
import { roughEffects } from "../../runtime/rough_effects.ts";
import { isHarmless } from "./triage.ts";

export const judgeToolCall: Handler<"pre-tool-use"> = {
  id: "guards",
  feature: "guards",
  actors: "all",
  failsClosed: ({ call }) => call.kind === "schedule" && call.verb !== "view",
  whenFailed: async (context, { call }, cause) => (await import("./hook.ts")).answerUnjudged(call, cause, context),
  async run(event, context) {
    const { settings, session } = context;
    if (!settings.rules.length && isHarmless(event, await roughEffects(event.call, context), session)) return;
    return (await import("./hook.ts")).guardCall(event, context);
  },
};

const MEMORY_CUES = "remember|memor|forget|in mind|future|from now on|next time|기억|记住|覚えて".split("|");

export const noteMemoryRequest: Handler<"user-prompt-submit"> = {
  id: "memory-request",
  feature: "guards",
  run({ prompt, fromPerson }, context) {
    const words = prompt.toLowerCase();
    if (!fromPerson || !MEMORY_CUES.some((cue) => words.includes(cue))) return;
    return import("./memory_request.ts").then(({ noteRequest }) => noteRequest(prompt, context));
  },
};

export const noteScheduledJob: Handler<"post-tool-use"> = {
  id: "scheduled-job",
  feature: "guards",
  run({ call, result }, { session }) {
    const id = call.kind === "schedule" && call.verb === "create" && !result.failed && result.jobId;
    if (id) return import("./job_creators.ts").then(({ noteCreator }) => noteCreator(id, session));
  },
};
