import type { Delegation } from "../delegation.ts";

export const delegation: Delegation = {
  skillFolders: { project: [".claude/skills/*"], config: ["skills/*", "plugins/cache/*/*/*/skills/*"], home: [] },
  pluginInPath: /\/plugins\/cache\/[^/]+\/([\w-]+)\//,
  skillTool: "Skill",
  // A full model name fails the tool's validation, and with it the spawn.
  models: ["sonnet", "opus", "haiku", "fable"],
};
