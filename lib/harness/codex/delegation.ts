import type { Delegation } from "../delegation.ts";

export const delegation: Delegation = {
  skillFolders: {
    project: [".agents/skills/*", ".agents/skills/*/*", ".codex/skills/*", ".codex/skills/*/*"],
    config: ["skills/*", "skills/*/*", "plugins/cache/*/*/*/skills/*"],
    home: [".agents/skills/*", ".agents/skills/*/*"],
  },
  pluginInPath: /\/plugins\/cache\/[^/]+\/([\w-]+)\//,
};
