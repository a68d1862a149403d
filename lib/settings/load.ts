import type { Env } from "../base/env.ts";
import { resolveSettings, type Settings } from "./resolve.ts";
import { readSourceIn, readSources } from "./sources.ts";

export type { Settings };
export { SETTINGS_FILE } from "./sources.ts";

/** The project's `belay.toml` over the user's. A mistake in a file is a problem in the result, never an error. */
export function loadSettings(root: string, env: Env, launchFolder?: string): Settings {
  return resolveSettings(readSources(root, env, launchFolder));
}

/** What the `belay.toml` in one folder says by itself. */
export function settingsIn(folder: string): Settings {
  return resolveSettings({ project: readSourceIn(folder) });
}
