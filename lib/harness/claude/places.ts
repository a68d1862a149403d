import { readText } from "../../base/files.ts";
import { parseJsonLine } from "../../base/lines.ts";
import { textAt } from "../payload.ts";
import type { Places } from "../places.ts";

export const places: Places = {
  folder: ".claude",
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
      return text?.includes(key) ? textAt(parseJsonLine(text), key) ?? [] : [];
    });
  },
};
