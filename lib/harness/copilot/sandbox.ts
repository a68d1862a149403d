/** Copilot CLI's sandbox confines the hooks as it does commands, and hides most of the home folder from both. */
import { dirname, join } from "@std/path/posix";
import { dataFolder, type Env, homeFolder, stateFolder, userSettingsPath } from "../../base/env.ts";
import { statOf } from "../../base/files.ts";
import { isInside, realPath, withHome } from "../../base/folders.ts";
import { shellWord } from "../../base/text.ts";
import type { Obstacle, SiteFolders } from "../parts/setup.ts";
import { dig, listAt } from "../payload.ts";

/** What the sandbox does to Belay, if the user's `settings` turn it on. */
export function sandboxObstacles(settings: unknown, { config }: SiteFolders, env: Env): Obstacle[] {
  if (dig(settings, "sandbox", "enabled") !== true) return [];
  // A path that does not exist when a session starts is passed over.
  const grants = (key: string, path: string) =>
    statOf(path) !== undefined && listAt(settings, "sandbox", "userPolicy", "filesystem", key)
      .some((granted) => isInside(realPath(withHome(String(granted), homeFolder(env))), realPath(path)));
  const mayRead = (path: string) => grants("readonlyPaths", path) || grants("readwritePaths", path);

  const [executables, store, ownSettings] = [dataFolder(env), stateFolder(env), userSettingsPath(env)];
  const wanted = {
    readonlyPaths: [executables, dirname(ownSettings), join(config, "hooks")],
    readwritePaths: [store],
  };
  const remedy = `Run \`mkdir -p -m 700 ${shellWord(store)}\`, and add ${JSON.stringify(wanted)} to ` +
    `sandbox.userPolicy.filesystem in ${join(config, "settings.json")}.`;
  const hides = (path: string, effect: string, isFatal: boolean): Obstacle[] => {
    return [{
      kind: "switch",
      isFatal,
      what: `Copilot CLI's sandbox keeps the hooks from ${path}, so ${effect}`,
      remedy,
    }];
  };

  if (!mayRead(executables)) return hides(executables, "none runs", true);
  if (!grants("readwritePaths", store)) return hides(store, "no cycle or checkpoint works", true);
  if (statOf(ownSettings) && !mayRead(ownSettings)) return hides(ownSettings, "your settings do not apply", false);
  return [];
}
