/** The programs that load Claude Code's settings. All of this is from their documentation: neither has been run. */
import type { Borrower } from "../parts/borrower.ts";
import { dig, present, textAt } from "../payload.ts";

const TRANSCRIPT = /\/projects\/[^/]+\/.+\.jsonl$/;

const eventOf = (payload: unknown) => textAt(payload, "hook_event_name") ?? "";

const cursor: Borrower = {
  title: "Cursor",
  folder: ".cursor",
  howToStop: "turn off third-party configurations in Cursor's settings",

  // Claude Code's events begin with a capital.
  isCaller: (payload) =>
    /^[a-z]/.test(eventOf(payload)) && Boolean(dig(payload, "conversation_id") ?? dig(payload, "cursor_version")),

  // It shows the user a hook's words only with a refusal, so they go through the model.
  canTell: (payload) => ["sessionStart", "postToolUse"].includes(eventOf(payload)),

  encode(payload, notice) {
    if (notice) return { additional_context: `[Belay] Tell the user this once, in your next reply: ${notice}` };
    // Some versions take empty output for invalid JSON, and refuse the call.
    return eventOf(payload) === "beforeSubmitPrompt" ? { continue: true } : {};
  },
};

export const vsCode: Borrower = {
  title: "VS Code",
  folder: ".vscode",
  howToStop: "set chat.useClaudeHooks to false in VS Code's settings",

  // Claude Code sends no timestamp. Should it ever, its transcript's path keeps the guards on.
  isCaller: (payload) =>
    dig(payload, "timestamp") !== undefined && !TRANSCRIPT.test(textAt(payload, "transcript_path") ?? ""),

  canTell: () => true,
  encode: (_payload, notice) => present({ systemMessage: notice }),
};

export const borrowers = [cursor, vsCode];
