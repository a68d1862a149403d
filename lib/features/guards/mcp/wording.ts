import { oneLine, quoted } from "../../../base/text.ts";

export const TOOL_HELP = {
  judge_command: {
    description: "Says whether Belay's guards allow a shell command. Runs nothing. Call it before you run the command.",
    fields: { command: "The shell command" },
  },
  judge_patch: {
    description: "Says whether Belay's guards allow a patch. Changes nothing. Call it before you apply the patch.",
    fields: { patch: "The patch, from *** Begin Patch to *** End Patch" },
  },
  judge_write: {
    description: "Says whether Belay's guards allow writing a file. Changes nothing. Call it before you write.",
    fields: { path: "The file's path", content: "The file's whole new content" },
  },
};

export const CWD_HELP = "The folder that relative paths start from (default: the project)";
export const NO_OBJECTION = "Belay has no objection. Go ahead.";
export const DECLINED = "The user did not allow it. Do not try another way.";
export const NOBODY_TO_ASK = "This host cannot put it to the user. Report, and leave the call to them.";

export const askUser = (summaries: string[]): string => `${summaries.join(" ")} Let it run once?`;
export const otherServerName = (rule: string, server: string): string =>
  `Belay did not apply the rule ${quoted(rule)}, which names another server: this one calls itself ${
    quoted(server)
  }. ` +
  "Tell the user that `belay mcp --name <server> -- …` sets the name that rules go by.";
export const notJudged = (cause: string): string => `Belay could not judge this call: ${oneLine(cause, 400)}`;
