import type { Env } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { parseJsonLine, readTail } from "../../base/lines.ts";
import type { Event, Origin } from "../event.ts";
import type { Adapter } from "../parts/adapter.ts";
import { encodeBlindEnvelope, encodeEnvelope, reach, readLifecycleEvent } from "../lifecycle.ts";
import { places } from "./places.ts";
import { readOrigin, readPromptEvent, textAt } from "../payload.ts";
import { readCall, readResult, rewriteInput } from "./tools.ts";

const MACHINE_PROMPT = /^\s*<(?:hook_prompt|codex_internal_context|subagent_notification|heartbeat)\b/;
/** What the terminal sends in the user's name when they accept a plan. */
const PLAN_APPROVAL = "Implement the plan.";

export const adapter: Adapter = {
  launchFolder: (origin) => origin.cwd,
  encodeBlind: encodeBlindEnvelope,

  read(payload, env) {
    const { nativeEvent, origin } = readOrigin(payload);
    const callFolder = origin.cwd;
    if (textAt(payload, "tool_name")) origin.cwd = sessionFolder(callFolder);
    if (isMemoryAgent(origin, env)) origin.actor = { role: "unknown" };
    const event = readEvent(nativeEvent, origin, payload, callFolder);
    return {
      origin,
      event,
      ...reach(nativeEvent),
      encode(answer) {
        // Codex takes a new input only beside "allow". Belay rewrites nothing here but spawns, which need no approval.
        const rewriting = event?.hook === "pre-tool-use" && event.call.kind === "spawn" && answer.rewrite
          ? { permissionDecision: "allow", updatedInput: rewriteInput(event.call, answer.rewrite) }
          : undefined;
        return encodeEnvelope(nativeEvent, answer, rewriting);
      },
    };
  },

  approvedPlan(event) {
    if (event.hook !== "user-prompt-submit" || event.prompt.trim() !== PLAN_APPROVAL || !event.transcript) return;
    const line = readTail(event.transcript, 1024 * 1024).lines.findLast((line) => line.includes('"type":"Plan"'));
    return line && textAt(parseJsonLine(line), "payload", "item", "text");
  },
};

function readEvent(nativeEvent: string, origin: Origin, payload: unknown, callFolder: string): Event | undefined {
  switch (nativeEvent) {
    case "UserPromptSubmit":
      return readPromptEvent(origin, payload, MACHINE_PROMPT);
    case "PreToolUse":
      return { ...origin, hook: "pre-tool-use", call: readCall(payload, callFolder) };
    case "PostToolUse":
      return { ...origin, hook: "post-tool-use", call: readCall(payload, callFolder), result: readResult(payload) };
    case "Stop":
      return { ...origin, hook: "stop", background: [] };
    default:
      return readLifecycleEvent(nativeEvent, origin, payload);
  }
}

/** A tool payload's `cwd` is only that call's; the hook process itself runs in the session's. */
function sessionFolder(callFolder: string): string {
  try {
    return Deno.cwd();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return callFolder;
    throw error;
  }
}

/** Codex's background memory agent presents itself as a root session. */
function isMemoryAgent(origin: Origin, env: Env): boolean {
  if (origin.transcript) return false;
  try {
    return isInside(realPath(`${places.userFolder(env)}/memories`), realPath(origin.cwd));
  } catch (error) {
    if (error instanceof BelayError) return false;
    throw error;
  }
}
