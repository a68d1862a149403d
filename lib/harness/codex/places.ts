import { join } from "@std/path/posix";
import { folderFrom, homeFolder } from "../../base/env.ts";
import type { Places } from "../parts/places.ts";

export const places: Places = {
  folder: ".codex",
  userFolder: (env) => folderFrom(env, "CODEX_HOME") ?? join(homeFolder(env), ".codex"),
  memory: ["memories"],
  keepsOwnMemory: false,
  plans: [],
  userHooks: ["hooks.json", "config.toml"],
  projectHooks: ["hooks.json", "config.toml"],
  worktrees: { under: "user", depth: 2 },
};
