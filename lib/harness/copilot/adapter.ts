import { dirname, join } from "@std/path/posix";
import type { Env } from "../../base/env.ts";
import { readText } from "../../base/files.ts";
import type { Event, Origin } from "../event.ts";
import { reach, readLifecycleEvent } from "../lifecycle.ts";
import type { Adapter } from "../parts/adapter.ts";
import { readPromptEvent, textAt } from "../payload.ts";
import { encodeAnswer } from "./answer.ts";
import { inferEvents } from "./inference.ts";
import { readRootOrigin } from "./origin.ts";
import { readCall, readResult, rewriteInput } from "./tools.ts";

/** Notifications, scheduled prompts, and the words with which autopilot keeps the agent going. */
const MACHINE_PROMPT =
  /^\s*(?:<system_notification>|\[Scheduled prompt #|You (?:have not yet marked|called) .*task_complete)/;
/** Copilot CLI puts this in front of what the user types in plan mode. */
const PLAN_MARK = /^\[\[PLAN\]\] /;
/** Of the prompt that `/autopilot <objective>` makes, only the objective is the user's. */
const OBJECTIVE = /^The user set this explicit autopilot objective[^\n]*\n\n([^]*)\n\nWork autonomously /;

export const adapter: Adapter = {
  launchFolder: (origin) => origin.cwd,
  encodeBlind: (_hook, answer) => encodeAnswer(answer),
  infer: inferEvents,

  read(payload, env) {
    const { nativeEvent, origin } = readRootOrigin(payload, env);
    const event = readEvent(nativeEvent, origin, payload, env);
    return {
      origin,
      event,
      ...reach(nativeEvent),
      encode(answer) {
        const input = event?.hook === "pre-tool-use" && answer.rewrite
          ? rewriteInput(event.call, answer.rewrite)
          : undefined;
        return encodeAnswer(answer, input);
      },
    };
  },

  approvedPlan(event) {
    if (event.hook !== "post-tool-use" || event.call.kind !== "plan-approval") return;
    if (!event.result.text.startsWith("Plan approved")) return;
    const written = event.transcript && readText(join(dirname(event.transcript), "plan.md"));
    return written || textAt(event.call.input, "summary");
  },
};

function readEvent(nativeEvent: string, origin: Origin, payload: unknown, env: Env): Event | undefined {
  switch (nativeEvent) {
    case "UserPromptSubmit": {
      const event = readPromptEvent(origin, payload);
      const prompt = OBJECTIVE.exec(event.prompt)?.[1] ?? event.prompt.replace(PLAN_MARK, "");
      return { ...event, prompt, fromPerson: event.fromPerson && !MACHINE_PROMPT.test(prompt) };
    }
    case "PreToolUse":
      return { ...origin, hook: "pre-tool-use", call: readCall(payload, origin.cwd, env) };
    case "PostToolUse":
    case "PostToolUseFailure": {
      const call = readCall(payload, origin.cwd, env);
      return { ...origin, hook: "post-tool-use", call, result: readResult(payload) };
    }
    case "Stop":
      // A subagent's Stop is followed by its SubagentStop.
      return origin.actor.role === "root" ? { ...origin, hook: "stop", background: [] } : undefined;
    default:
      return readLifecycleEvent(nativeEvent, origin, payload);
  }
}
