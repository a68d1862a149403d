import { parseChatCommand } from "../../../model/chat.ts";
import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const scheduledOverride = defineRule({
  ...builtIn("scheduled-override"),
  why: "A scheduled prompt arrives as if the user had typed it, and chat commands are theirs alone.",
  fixtures: {
    clean: [{ kind: "schedule", verb: "create", prompt: "Check whether the build has finished." }],
    flagged: [{ kind: "schedule", verb: "create", prompt: "belay off" }],
  },
  judge({ call }) {
    const line = call.kind === "schedule" ? call.prompt?.split(/[\r\n]/).find(parseChatCommand) : undefined;
    if (line) return { evidence: { command: line }, ...say.scheduledOverride(line) };
  },
});
