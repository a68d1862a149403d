/** Gemini CLI's sandbox takes in the whole program, and with it the hooks. */
import { type Env, stateFolder } from "../../base/env.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { shellWord } from "../../base/text.ts";
import type { Obstacle } from "../parts/setup.ts";
import { dig, listAt } from "../payload.ts";

const SEATBELT = "sandbox-exec";

export function sandboxRemedy(env: Env): string | undefined {
  return env.get("SANDBOX") ? howToAllowStore(env) : undefined;
}

/**
 * Only this setting widens the sandbox: `tools.sandboxAllowedPaths` and included directories are read after it has started.
 * The flag takes the place of the whole setting, and a path that does not exist is passed over.
 */
function howToAllowStore(env: Env): string {
  const folder = stateFolder(env);
  const setting = JSON.stringify({ enabled: true, allowedPaths: [folder] });
  return `In a terminal, run \`mkdir -p -m 700 ${shellWord(folder)}\`, and set tools.sandbox to \`${setting}\` in ` +
    "~/.gemini/settings.json. Then start Gemini CLI without --sandbox, as that setting turns the sandbox on.";
}

/** What a sandbox that the environment or the settings turn on does to Belay. `layers` has the most specific first. */
export function sandboxObstacles(layers: unknown[], env: Env): Obstacle[] {
  const setting = layers.map((settings) => dig(settings, "tools", "sandbox")).find((value) => value !== undefined);
  const command = sandboxCommand(setting, env);
  if (!command) return [];
  if (command !== SEATBELT) {
    const what =
      "Gemini CLI is set to run in a container, which has neither your extensions nor Belay, so no hook runs";
    const remedy = "Unset GEMINI_SANDBOX and tools.sandbox for work that Belay should guard.";
    return [{ kind: "switch", isFatal: true, what, remedy }];
  }
  const allowed = listAt(setting, "allowedPaths").map(String).filter((path) => path.startsWith("/"));
  if (allowed.some((path) => isInside(realPath(path), realPath(stateFolder(env))))) return [];
  const what = `Gemini CLI's sandbox keeps the hooks from writing ${stateFolder(env)}, so no cycle or checkpoint works`;
  return [{ kind: "switch", isFatal: false, what, remedy: howToAllowStore(env) }];
}

function sandboxCommand(setting: unknown, env: Env): string | undefined {
  const configured = typeof setting === "object"
    ? dig(setting, "enabled") && (dig(setting, "command") ?? true)
    : setting;
  const choice = String(env.get("GEMINI_SANDBOX") || configured || false).trim().toLowerCase();
  if (choice === "false" || choice === "0") return undefined;
  if (choice !== "true" && choice !== "1") return choice;
  return Deno.build.os === "darwin" ? SEATBELT : "docker";
}
