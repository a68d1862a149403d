/** The event names and the answer envelope that Claude Code defined and Codex adopted. */
import type { Event, Origin } from "./event.ts";
import type { Answer } from "./parts/adapter.ts";
import { present, readSessionStart, textAt } from "./payload.ts";

const TAKES_CONTEXT = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure"];
/** Claude Code adds any output of PreCompact to the summary's instructions, and nobody sees that of the other two. */
const SILENT = ["PreCompact", "PostCompact", "SessionEnd"];

/** The events that need nothing harness-specific. */
export function readLifecycleEvent(nativeEvent: string, origin: Origin, payload: unknown): Event | undefined {
  switch (nativeEvent) {
    case "SessionStart":
      return readSessionStart(origin, payload);
    case "SubagentStart":
      return { ...origin, hook: "subagent-start" };
    case "SubagentStop":
      return { ...origin, hook: "subagent-stop", report: textAt(payload, "last_assistant_message") ?? "" };
    case "PreCompact":
      return { ...origin, hook: "pre-compact" };
    case "PostCompact":
      return { ...origin, hook: "post-compact" };
    case "SessionEnd":
      return { ...origin, hook: "session-end" };
  }
}

export function reach(nativeEvent: string): { reachesModel: boolean; reachesUser: boolean } {
  return { reachesModel: TAKES_CONTEXT.includes(nativeEvent), reachesUser: !SILENT.includes(nativeEvent) };
}

/** `rewriting` holds the fields that replace a tool's input, which the two harnesses spell differently. */
export function encodeEnvelope(nativeEvent: string, answer: Answer, rewriting?: object): object | undefined {
  if (SILENT.includes(nativeEvent)) return undefined;
  const reason = answer.deny ?? answer.ask;
  const specific = present({
    ...(answer.deny ? undefined : rewriting),
    ...(reason && { permissionDecision: answer.deny ? "deny" : "ask", permissionDecisionReason: reason }),
    additionalContext: answer.briefing ?? answer.context,
  });
  return present({
    decision: answer.hold && "block",
    reason: answer.hold,
    systemMessage: answer.notice,
    hookSpecificOutput: specific && { hookEventName: nativeEvent, ...specific },
  });
}

export function encodeBlindEnvelope(hook: string, answer: Answer): object | undefined {
  const nativeEvent = hook.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
  return encodeEnvelope(nativeEvent, answer);
}
