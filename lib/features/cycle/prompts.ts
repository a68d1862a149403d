import type { Handler } from "../../runtime/hook.ts";
import { notePrompt } from "../../session/prompts.ts";

/** Keeps the user's words for a reviewer. Of the chat commands, only one that opens a cycle says what is wanted. */
export const keepPrompt: Handler<"user-prompt-submit"> = {
  id: "keep-prompt",
  feature: "workflow",
  async run({ prompt, fromPerson }, { session, chat }) {
    const isBareCommand = chat && chat.verb !== "orchestrate" && !prompt.trim().includes("\n");
    if (fromPerson && !isBareCommand && !session.failure) await notePrompt(session, prompt);
  },
};
