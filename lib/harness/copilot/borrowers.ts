import { vsCode } from "../claude/borrowers.ts";
import type { Borrower } from "../parts/borrower.ts";
import { dig, textAt } from "../payload.ts";

/** VS Code loads the files in Copilot CLI's `hooks` folders too. This is from its documentation: it has not been run. */
export const borrowers: Borrower[] = [{
  ...vsCode,
  howToStop: "turn those folders off under chat.hookFilesLocations in VS Code's settings",
  isCaller(payload) {
    const isChatTranscript = /\/workspaceStorage\//.test(textAt(payload, "transcript_path") ?? "");
    // Copilot CLI gives a call no id, and a capital to the names of the tools that Belay judges.
    const isEditorTool = dig(payload, "tool_use_id") !== undefined &&
      /^[a-z]\w+$/.test(textAt(payload, "tool_name") ?? "");
    return isChatTranscript || isEditorTool;
  },
}];
