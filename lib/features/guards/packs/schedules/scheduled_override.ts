import { quoted } from "../../../../base/text.ts";
import { parseChatCommand } from "../../../../model/chat.ts";
import { defineRule } from "../../rule.ts";

export const scheduledOverride = defineRule({
  id: "scheduled-override",
  severity: "halt-and-report",
  why: "A scheduled prompt arrives as if the user had typed it, and chat commands are theirs alone.",
  fixtures: {
    clean: [{ kind: "schedule", verb: "create", prompt: "Check whether the build has finished." }],
    flagged: [{ kind: "schedule", verb: "create", prompt: "belay off" }],
  },
  judge({ call }) {
    if (call.kind !== "schedule") return;
    const line = call.prompt?.split(/[\r\n]/).find(parseChatCommand);
    if (!line) return;
    return {
      evidence: { command: line },
      happened: `The scheduled prompt holds the chat command ${quoted(line)}.`,
      report: ["Which command you wanted to schedule, and why."],
      next: "Wait for the user's answer, or schedule the prompt without that line.",
      summary: `Belay held a scheduled prompt with the chat command ${quoted(line, 80)}.`,
    };
  },
});
