import { join } from "@std/path/posix";
import type { HarnessDefinition } from "../definition.ts";
import { adapter } from "./adapter.ts";
import { places } from "./places.ts";
import { scheduler } from "./schedules.ts";
import { signals } from "./signals.ts";

export const codex: HarnessDefinition<"codex"> = {
  name: "codex",
  title: "Codex",
  runtimeName: "codex",

  canAsk: false,
  exportsSessionTo: "all",
  opensIgnoredFiles: true,
  keepsDetachedChildren: false,
  reviewer: "a subagent with spawn_agent",

  ...adapter,
  places,
  signals,
  scheduler,
  delegation: {
    skillFolders: {
      project: [".agents/skills/*", ".agents/skills/*/*", ".codex/skills/*", ".codex/skills/*/*"],
      config: ["skills/*", "skills/*/*", "plugins/cache/*/*/*/skills/*"],
      home: [".agents/skills/*", ".agents/skills/*/*"],
    },
    pluginInPath: /\/plugins\/cache\/[^/]+\/([\w-]+)\//,
  },
  flagFile: (env) => join(places.userFolder(env), "config.toml"),

  readShell(env) {
    const variable = env.get("CODEX_SESSION_ID") ? "CODEX_SESSION_ID" : "CODEX_THREAD_ID";
    const session = env.get(variable);
    if (!session) return undefined;
    const thread = env.get("CODEX_THREAD_ID");
    const child = thread && thread !== session ? thread : undefined;
    const sandboxed = Boolean(env.get("CODEX_SANDBOX") || env.get("CODEX_SANDBOX_NETWORK_DISABLED"));
    return { session, variable, child, sandboxed };
  },

  loadContract: () => import("./contract.ts"),
  loadHistory: () => import("./history.ts"),
  loadSetup: () => import("./setup.ts"),
};
