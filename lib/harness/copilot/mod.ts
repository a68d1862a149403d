import type { HarnessDefinition } from "../definition.ts";
import { adapter } from "./adapter.ts";
import { borrowers } from "./borrowers.ts";
import { guest } from "./guest.ts";
import { places } from "./places.ts";
import { scheduler } from "./schedules.ts";
import { signals } from "./signals.ts";

export const copilot: HarnessDefinition<"copilot"> = {
  name: "copilot",
  title: "Copilot CLI",
  runtimeName: "copilot",

  canAsk: true,
  // A subagent's shell gets an id that no hook is ever given.
  exportsSessionTo: "root",
  opensIgnoredFiles: true,
  keepsDetachedChildren: false,
  reviewer: "the belay-reviewer agent with the task tool",

  ...adapter,
  guest,
  borrowers,
  places,
  signals,
  scheduler,
  delegation: {
    skillFolders: {
      project: [".github/skills/*", ".agents/skills/*", ".claude/skills/*"],
      config: ["skills/*", "installed-plugins/*/*/skills/*"],
      home: [".agents/skills/*"],
    },
    skillTool: "skill",
  },

  readShell(env) {
    const variable = "COPILOT_AGENT_SESSION_ID";
    const session = env.get(variable);
    if (!session) return undefined;
    // Its sandbox sets no variable of its own, but gives `gh` a folder that bears its name.
    return { session, variable, sandboxed: Boolean(env.get("GH_CONFIG_DIR")?.includes("/copilot-cli-gh-")) };
  },

  loadContract: () => import("./contract.ts"),
  loadHistory: () => import("./history.ts"),
  loadSetup: () => import("./setup.ts"),
};
