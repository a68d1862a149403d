import type { Delegation } from "../delegation.ts";

export const delegation: Delegation = {
  skillFolders: {
    project: [".agents/skills/*", ".gemini/skills/*"],
    config: ["skills/*", "extensions/*/skills/*"],
    home: [".agents/skills/*"],
  },
  skillTool: "activate_skill",
};
