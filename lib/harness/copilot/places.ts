import { join } from "@std/path/posix";
import { type Env, folderFrom, homeFolder } from "../../base/env.ts";
import type { Places } from "../parts/places.ts";

/** Belay's own file of hooks, in the user's folder or a project's. */
export const HOOKS_FILE = "hooks/belay.json";

export const places = {
  folder: ".copilot",
  projectFolder: ".github",
  userFolder: (env) => folderFrom(env, "COPILOT_HOME") ?? join(homeFolder(env), ".copilot"),
  // Its memory is kept by GitHub, and reached through a tool.
  memory: [],
  keepsOwnMemory: true,
  plans: ["session-state/*/plan.md", "session-state/*/files"],
  // Any file in `hooks` can switch all hooks off, and `config.json` lists the folders whose hooks are trusted.
  userHooks: ["hooks/*.json", "settings.json", "config.json"],
  projectHooks: ["hooks/*.json", "copilot/settings.json", "copilot/settings.local.json"],
} satisfies Places;

/** Holds a folder for each root session, named by its id. */
export function sessionsFolder(env: Env): string {
  return join(places.userFolder(env), "session-state");
}

export function transcriptIn(sessionFolder: string): string {
  return join(sessionFolder, "events.jsonl");
}
