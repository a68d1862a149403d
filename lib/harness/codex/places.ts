import type { Places } from "../places.ts";

export const places: Places = {
  folder: ".codex",
  memory: ["memories"],
  keepsOwnMemory: false,
  plans: [],
  userHooks: ["hooks.json", "config.toml"],
  projectHooks: ["hooks.json", "config.toml"],
  worktrees: { under: "user", depth: 2 },
};
