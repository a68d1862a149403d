import type { HarnessDefinition } from "../definition.ts";
import { adapter } from "./adapter.ts";
import { borrowers } from "./borrowers.ts";
import { places } from "./places.ts";
import { scheduler } from "./schedules.ts";
import { signals } from "./signals.ts";

export const claude: HarnessDefinition<"claude"> = {
  name: "claude",
  title: "Claude Code",
  runtimeName: "cc",

  canAsk: true,
  exportsSessionTo: "all",
  opensIgnoredFiles: true,
  keepsDetachedChildren: true,
  reviewer: "the belay-reviewer subagent",

  ...adapter,
  places,
  signals,
  scheduler,
  borrowers,
  delegation: {
    skillFolders: { project: [".claude/skills/*"], config: ["skills/*", "plugins/cache/*/*/*/skills/*"], home: [] },
    pluginInPath: /\/plugins\/cache\/[^/]+\/([\w-]+)\//,
    skillTool: "Skill",
    // A full model name fails the tool's validation, and with it the spawn.
    models: ["sonnet", "opus", "haiku", "fable"],
  },

  readShell(env) {
    const variable = "CLAUDE_CODE_SESSION_ID";
    const session = env.get(variable);
    if (!session) return undefined;
    return { session, variable, sandboxed: Boolean(env.get("SANDBOX_RUNTIME")) };
  },

  loadContract: () => import("./contract.ts"),
  loadHistory: () => import("./history.ts"),
  loadSetup: () => import("./setup.ts"),
};
