import { resolve } from "@std/path/posix";
import { folderFrom } from "../../base/env.ts";
import { readText } from "../../base/files.ts";
import type { Event, Origin } from "../event.ts";
import type { Adapter, Answer } from "../parts/adapter.ts";
import { present, readOrigin, readPromptEvent, readSessionStart, textAt } from "../payload.ts";
import { inferEvents } from "./inference.ts";
import { readCall, readReport, readResult, rewriteInput } from "./tools.ts";

/** Headless, Gemini puts what session-start hooks said in front of the user's words. */
const LEADING_CONTEXT = /^(?:\s*<hook_context>[^]*?<\/hook_context>)+\s*/;

export const adapter: Adapter = {
  launchFolder: (origin, env) => folderFrom(env, "GEMINI_PROJECT_DIR") ?? origin.cwd,
  encodeBlind: (_hook, answer) => encode(answer),
  infer: inferEvents,

  read(payload) {
    const { nativeEvent, origin } = readOrigin(payload);
    const event = readEvent(nativeEvent, origin, payload);
    return {
      origin,
      event,
      // SessionStart's context is lost on resume and clear, and makes a later headless resume drop the user's words.
      reachesModel: nativeEvent === "BeforeAgent" || (event?.hook === "post-tool-use" && !event.result.failed),
      reachesUser: nativeEvent !== "SessionEnd",
      encode: (answer) => encode(answer, event?.hook === "pre-tool-use" ? rewriteInput(event.call, answer) : undefined),
    };
  },

  approvedPlan(event, payload, env) {
    if (event.hook !== "post-tool-use" || event.call.kind !== "plan-approval") return;
    if (!/^Plan approved/i.test(event.result.text)) return;
    const shown = /^Plan approved: (.+)$/.exec(textAt(payload, "tool_response", "returnDisplay") ?? "")?.[1];
    const file = shown ?? textAt(event.call.input, "plan_filename");
    return file && readText(resolve(folderFrom(env, "GEMINI_PLANS_DIR") ?? event.cwd, file));
  },
};

function readEvent(nativeEvent: string, origin: Origin, payload: unknown): Event | undefined {
  switch (nativeEvent) {
    case "SessionStart":
      return readSessionStart(origin, payload);
    case "BeforeAgent": {
      const event = readPromptEvent(origin, payload);
      return { ...event, prompt: event.prompt.replace(LEADING_CONTEXT, "") };
    }
    case "BeforeTool": {
      const call = readCall(payload, origin.cwd);
      if (call.name !== "complete_task") return { ...origin, hook: "pre-tool-use", call };
      return { ...origin, actor: { role: "unknown" }, hook: "subagent-stop", report: readReport(call.input) };
    }
    case "AfterTool":
      return { ...origin, hook: "post-tool-use", call: readCall(payload, origin.cwd), result: readResult(payload) };
    case "AfterAgent":
      return { ...origin, hook: "stop", background: [] };
    case "PreCompress":
      // "auto" comes before every model turn; a compression that really happened is inferred from the transcript.
      return textAt(payload, "trigger") === "manual" ? { ...origin, hook: "pre-compact" } : undefined;
    case "SessionEnd":
      return { ...origin, hook: "session-end" };
  }
}

function encode(answer: Answer, input?: object): object | undefined {
  const reason = answer.deny ?? answer.hold;
  return present({
    decision: reason && "deny",
    reason,
    systemMessage: answer.notice,
    hookSpecificOutput: present({ additionalContext: answer.context, tool_input: reason ? undefined : input }),
  });
}
