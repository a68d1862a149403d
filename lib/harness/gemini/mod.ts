import type { HarnessDefinition } from "../definition.ts";
import { adapter } from "./adapter.ts";
import { places } from "./places.ts";
import { sandboxRemedy } from "./sandbox.ts";
import { signals } from "./signals.ts";

export const gemini: HarnessDefinition<"gemini"> = {
  name: "gemini",
  title: "Gemini CLI",
  runtimeName: "gemini",

  canAsk: false,
  exportsSessionTo: "none",
  opensIgnoredFiles: false,
  keepsDetachedChildren: true,
  reviewer: "the belay-reviewer subagent with invoke_agent",

  ...adapter,
  places,
  signals,
  sandboxRemedy,
  delegation: {
    skillFolders: {
      project: [".agents/skills/*", ".gemini/skills/*"],
      config: ["skills/*", "extensions/*/skills/*"],
      home: [".agents/skills/*"],
    },
    skillTool: "activate_skill",
  },

  readShell(env) {
    if (!env.get("GEMINI_CLI")) return undefined;
    return { sandboxed: Boolean(env.get("SANDBOX")) };
  },

  loadContract: () => import("./contract.ts"),
  loadHistory: () => import("./history.ts"),
  loadSetup: () => import("./setup.ts"),
};
