import type { Answer } from "../parts/adapter.ts";
import { present } from "../payload.ts";

/** A code span, which Markdown leaves alone, or a sign that it would act on. An underscore inside a word is none. */
const MARKDOWN = /(`[^`\n]+`)|[\\*`]|~(?=~)|\](?=\()|(?<![a-z\d])_|_(?![a-z\d])/gi;

/** Copilot CLI never shows a `systemMessage`. It does show a line of progress, which goes in front of the answer. */
export function encodeAnswer(answer: Answer, input?: object): object | undefined {
  const reason = answer.deny ?? answer.ask;
  const aboutCall = present({
    permissionDecision: reason && (answer.deny ? "deny" : "ask"),
    permissionDecisionReason: reason,
    updatedInput: answer.deny ? undefined : input,
  });
  const decision = present({
    decision: answer.hold && "block",
    reason: answer.hold,
    additionalContext: answer.briefing ?? answer.context,
    hookSpecificOutput: aboutCall && { hookEventName: "PreToolUse", ...aboutCall },
  });
  if (!answer.notice) return decision;
  const progress = { type: "progress", message: asPlainText(answer.notice) };
  return decision ? [progress, decision] : progress;
}

/** Progress is rendered as Markdown, which would turn `__init__.py` into `init.py`. */
function asPlainText(text: string): string {
  return text.replace(MARKDOWN, (sign, codeSpan?: string) => codeSpan ?? `\\${sign}`);
}
