import type { Handler } from "../../runtime/hook.ts";
import { answerUnjudged, guardCall } from "./hook.ts";
import { noteCreator } from "./job_creators.ts";
import { noteRequest } from "./memory_request.ts";

export const judgeToolCall: Handler<"pre-tool-use"> = {
  id: "guards",
  feature: "guards",
  actors: "all",
  failsClosed: ({ call }) => call.kind === "schedule" && call.verb !== "view",
  whenFailed: (context, { call }, cause) => answerUnjudged(call, cause, context),
  run: guardCall,
};

export const noteMemoryRequest: Handler<"user-prompt-submit"> = {
  id: "memory-request",
  feature: "guards",
  run({ prompt, fromPerson }, context) {
    if (fromPerson) return noteRequest(prompt, context);
  },
};

export const noteScheduledJob: Handler<"post-tool-use"> = {
  id: "scheduled-job",
  feature: "guards",
  run({ call, result }, { session }) {
    const id = call.kind === "schedule" && call.verb === "create" && !result.failed && result.jobId;
    if (id) return noteCreator(id, session);
  },
};
