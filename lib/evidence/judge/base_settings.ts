import type { Settings } from "../../settings/load.ts";
import { resolveSettings } from "../../settings/resolve.ts";
import { readSources, SETTINGS_FILE } from "../../settings/sources.ts";
import type { ChangedFile } from "../baseline/changes.ts";
import type { Tree } from "../tree.ts";

/** The settings as the work began. A change is not judged by rules that it wrote itself. */
export async function settingsAtBaseline({ root, env }: Tree, changes: ChangedFile[]): Promise<Settings> {
  const sources = readSources(root, env);
  const change = changes.find(({ path }) => path === SETTINGS_FILE);
  if (!change) return resolveSettings(sources);
  const text = await change.before();
  const project = text === undefined ? undefined : { path: `${SETTINGS_FILE} on the baseline`, text };
  return resolveSettings({ ...sources, project });
}
