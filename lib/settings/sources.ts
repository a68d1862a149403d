import { relative } from "@std/path/posix";
import { type Env, folderFrom, userSettingsPath } from "../base/env.ts";
import { messageOf } from "../base/errors.ts";
import { statOf } from "../base/files.ts";
import { ancestors, isInside } from "../base/folders.ts";

export const SETTINGS_FILE = "belay.toml";
const MAX_BYTES = 256 * 1024;

/** A settings file's text, or why it has none. */
export type SettingsSource = { path: string; text: string } | { problem: string };

export interface Sources {
  user?: SettingsSource;
  project?: SettingsSource;
  /** The project's file that is nearest to the launch folder, if that is not the one at the top. */
  inner?: SettingsSource;
  /** From the top of the tree, if the session started below it. */
  launchFolder?: string;
}

export function readSources(root: string, env: Env, launchedIn = root): Sources {
  const below = ancestors(launchedIn).filter((folder) => folder !== root && isInside(root, folder));
  const hasUserFolder = folderFrom(env, "XDG_CONFIG_HOME") ?? folderFrom(env, "HOME");
  return {
    user: hasUserFolder ? readSource(userSettingsPath(env)) : undefined,
    project: readSourceIn(root),
    inner: below.map(readSourceIn).find(Boolean),
    launchFolder: below.length ? relative(root, launchedIn) : undefined,
  };
}

export function readSourceIn(folder: string): SettingsSource | undefined {
  return readSource(`${folder}/${SETTINGS_FILE}`);
}

function readSource(path: string): SettingsSource | undefined {
  try {
    const info = statOf(path);
    if (!info) return undefined;
    if (!info.isFile) return { problem: `${path} is not a regular file` };
    if (info.size > MAX_BYTES) return { problem: `${path} is larger than ${MAX_BYTES / 1024} KiB` };
    return { path, text: new TextDecoder().decode(Deno.readFileSync(path)) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
