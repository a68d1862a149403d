import { join } from "@std/path/posix";
import { folderFrom, homeFolder } from "../../base/env.ts";
import { readText } from "../../base/files.ts";
import { parseJsonLine } from "../../base/lines.ts";
import { textAt } from "../payload.ts";
import type { Places } from "../parts/places.ts";

export const places: Places = {
  folder: ".claude",
  userFolder: (env) => folderFrom(env, "CLAUDE_CONFIG_DIR") ?? join(homeFolder(env), ".claude"),
  memory: ["projects/*/memory"],
  keepsOwnMemory: true,
  plans: ["plans"],
  userHooks: ["settings.json", "settings.local.json"],
  projectHooks: ["settings.json", "settings.local.json"],
  worktrees: { under: "project", depth: 1 },

  moved(kind, folder) {
    const key = kind === "memory" ? "autoMemoryDirectory" : "plansDirectory";
    return ["settings.json", "settings.local.json"].flatMap((name) => {
      const text = readText(`${folder}/${name}`);
      if (!text) return [];
      return textAt(parseJsonLine(text), key) ?? [];
    });
  },
};
