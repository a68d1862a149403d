/** Copilot CLI also runs the hooks in a project's `.claude` folder, and sends them its own payloads. */
import { join } from "@std/path/posix";
import { folderFrom } from "../../base/env.ts";
import { readText } from "../../base/files.ts";
import type { Guest } from "../parts/adapter.ts";
import { dig } from "../payload.ts";
import { HOOKS_FILE, places } from "./places.ts";

export const guest: Guest = {
  host: "claude",

  // A Claude Code that one of Copilot's hooks started inherits the variable, but sends no timestamp.
  isCaller: (payload, env) => Boolean(env.get("COPILOT_PROJECT_DIR")) && dig(payload, "timestamp") !== undefined,

  hasOwnHooks(env) {
    const project = folderFrom(env, "COPILOT_PROJECT_DIR");
    const folders = [places.userFolder(env), ...project ? [join(project, places.projectFolder)] : []];
    return folders.some((folder) => readText(join(folder, HOOKS_FILE))?.includes("--harness copilot"));
  },
};
