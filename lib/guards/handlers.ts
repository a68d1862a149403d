import type { Handler } from "../runtime/hook.ts";
import { inform, notify } from "../runtime/verdict.ts";
import { MEMORY_MARK } from "./marks.ts";
import { isHarmless } from "./triage.ts";

export const judgeToolCall: Handler<"pre-tool-use"> = {
  id: "guards",
  feature: "guards",
  actors: "all",
  failsClosed: ({ call }) => call.kind === "schedule" && call.verb !== "view",
  async run(event, context) {
    if (!context.settings.rules.length && isHarmless(event, await context.effects(), context.session)) return;
    return (await import("./hook.ts")).guardCall(event, context);
  },
};

const MEMORY_CUES = "remember|memor|forget|in mind|future|from now on|next time|기억|记住|覚えて".split("|");

export const noteMemoryRequest: Handler<"user-prompt-submit"> = {
  id: "memory-request",
  feature: "guards",
  async run({ prompt, fromPerson }, { chat, session }) {
    if (chat?.verb === "allow" && chat.rest.toLowerCase() === "memory") {
      await session.markTurn(MEMORY_MARK);
      const { MEMORY_ALLOWED } = await import("./wording.ts");
      return [inform(MEMORY_ALLOWED.agent), notify(MEMORY_ALLOWED.user)];
    }
    const words = prompt.toLowerCase();
    if (!fromPerson || !MEMORY_CUES.some((cue) => words.includes(cue))) return;
    if ((await import("./memory_request.ts")).asksToRemember(prompt)) await session.markTurn(MEMORY_MARK);
  },
};

export const noteScheduledJob: Handler<"post-tool-use"> = {
  id: "scheduled-job",
  feature: "guards",
  async run({ call, result }, { session }) {
    if (call.kind !== "schedule" || call.verb !== "create" || result.failed || !result.jobId) return;
    await (await import("./job_creators.ts")).noteCreator(result.jobId, session);
  },
};
