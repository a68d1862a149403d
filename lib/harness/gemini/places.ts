import { join } from "@std/path/posix";
import { folderFrom, homeFolder } from "../../base/env.ts";
import type { Places } from "../parts/places.ts";

export const places: Places = {
  folder: ".gemini",
  userFolder: (env) => join(folderFrom(env, "GEMINI_CLI_HOME") ?? homeFolder(env), ".gemini"),
  memory: ["GEMINI.md", "tmp/*/memory"],
  keepsOwnMemory: false,
  plans: ["tmp/*/plans", "tmp/*/*/plans"],
  // An untrusted folder runs no hooks, so the list of trusted ones is a switch for them.
  userHooks: ["settings.json", "trustedFolders.json", "extensions/*/hooks/hooks.json"],
  projectHooks: ["settings.json"],
  worktrees: { under: "project", depth: 1 },
};
