import type { Env } from "../base/env.ts";
import type { Settings } from "./resolve.ts";
import { readSources } from "./sources.ts";

export type { Settings };
export { SETTINGS_FILE } from "./sources.ts";

/** The project's `belay.toml` over the user's. A mistake in a file is a problem in the result, never an error. */
export async function loadSettings(root: string, env: Env): Promise<Settings> {
  return (await import("./resolve.ts")).resolveSettings(readSources(root, env));
}
