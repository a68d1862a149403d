import { type Env, folderFrom } from "../../base/env.ts";
import { readText } from "../../base/files.ts";
import type { Event, Origin } from "../event.ts";
import type { Adapter } from "../parts/adapter.ts";
import { encodeBlindEnvelope, encodeEnvelope, reach, readLifecycleEvent } from "../lifecycle.ts";
import { dig, readOrigin, readPromptEvent, textAt } from "../payload.ts";
import { readBackgroundWork } from "./background.ts";
import { readCall, readResult, rewriteInput } from "./tools.ts";

const MACHINE_PROMPT =
  /^\s*<(?:task-notification|agent-message|teammate-message|cross-session-message|system-reminder|channel)\b/;
const GOAL_PROMPT = /^\/goal\s+(?!clear\s*$)\S/;

export const adapter: Adapter = {
  launchFolder: (origin, env) => folderFrom(env, "CLAUDE_PROJECT_DIR") ?? origin.cwd,
  encodeBlind: encodeBlindEnvelope,

  read(payload, env) {
    const { nativeEvent, origin } = readOrigin(payload);
    const event = readEvent(nativeEvent, origin, payload, env);
    return {
      origin,
      event,
      ...reach(nativeEvent),
      // A skill cannot wait for the user: it takes "ask" for a refusal.
      cannotAsk: nativeEvent === "PreSkillShellCommand",
      encode(answer) {
        // Context sends the agent back just as a block does, which the terminal would show as "a problem" of the hook.
        if (nativeEvent === "Stop") return encodeEnvelope(nativeEvent, { context: answer.hold, notice: answer.notice });
        const updatedInput = event?.hook === "pre-tool-use" && answer.rewrite
          ? rewriteInput(event.call, answer.rewrite)
          : undefined;
        return encodeEnvelope(nativeEvent, answer, { updatedInput });
      },
    };
  },

  approvedPlan(event, payload) {
    if (event.hook !== "post-tool-use" || event.call.kind !== "plan-approval" || event.result.failed) return;
    const file = textAt(payload, "tool_response", "filePath");
    return textAt(payload, "tool_response", "plan") ?? (file && readText(file)) ?? textAt(event.call.input, "plan");
  },
};

function readEvent(nativeEvent: string, origin: Origin, payload: unknown, env: Env): Event | undefined {
  switch (nativeEvent) {
    case "UserPromptSubmit": {
      const event = readPromptEvent(origin, payload, MACHINE_PROMPT);
      return { ...event, setsGoal: GOAL_PROMPT.test(event.prompt) };
    }
    case "PreToolUse":
    case "PreSkillShellCommand":
      return { ...origin, hook: "pre-tool-use", call: readCall(payload, origin.cwd, env) };
    case "PostToolUse":
    case "PostToolUseFailure":
      return {
        ...origin,
        hook: "post-tool-use",
        call: readCall(payload, origin.cwd, env),
        result: readResult(payload),
      };
    case "Stop": {
      const contextWindow = Number(dig(payload, "context_window", "context_window_size")) || undefined;
      return { ...origin, hook: "stop", background: readBackgroundWork(payload), contextWindow };
    }
    case "SubagentStop":
      // The agent that writes a compaction's summary has no type, and is nobody's subagent.
      if (!textAt(payload, "agent_type")) return undefined;
  }
  return readLifecycleEvent(nativeEvent, origin, payload);
}
