import { join } from "pathe";
import { type Env, folderFrom, userSettingsPath } from "../../base/env.ts";
import { BelayError, messageOf } from "../../base/errors.ts";
import { readText, statOf } from "../../base/files.ts";
import type { Section, Trust } from "./section.ts";
import { type ResolvedSections, SECTIONS, type SettingsFile } from "./sections.ts";

export interface Settings extends ResolvedSections {
  /** Why a file could not be used. None of such a file applies. */
  problems: string[];
  /** Keys of the project's file that only the user may set. */
  ignored: string[];
}

export type Parser = (path: string, text: string) => Promise<SettingsFile>;

export const parseLazily: Parser = async (path, text) => (await import("./parse.ts")).parseSettings(path, text);

export const SETTINGS_FILE = "belay.toml";
const MAX_BYTES = 256 * 1024;

/** The project's `belay.toml` over the user's. A bad file is a problem in the result, never an error. */
export async function loadSettings(root: string, env: Env, parse: Parser = parseLazily): Promise<Settings> {
  const problems: string[] = [];
  const ignored: string[] = [];
  const read = (path: string) => readFile(path, parse).catch((error) => void problems.push(messageOf(error)));
  const hasUserFolder = folderFrom(env, "XDG_CONFIG_HOME") ?? folderFrom(env, "HOME");
  const user = hasUserFolder ? await read(userSettingsPath(env)) : undefined;
  const project = await read(join(root, SETTINGS_FILE));
  const trust: Trust = {
    projectMayWeaken: user?.guards?.project_may_weaken ?? false,
    ignore: (key) => ignored.push(key),
  };
  const sections = Object.entries(SECTIONS) as [keyof SettingsFile, Section<unknown, unknown>][];
  const resolved = sections.map(([key, section]) => [key, section.resolve(user?.[key], project?.[key], trust)]);
  return { ...Object.fromEntries(resolved), problems, ignored };
}

async function readFile(path: string, parse: Parser): Promise<SettingsFile | undefined> {
  const info = statOf(path);
  if (!info) return undefined;
  if (!info.isFile) throw new BelayError(`${path} is not a regular file`);
  if (info.size > MAX_BYTES) throw new BelayError(`${path} is larger than ${MAX_BYTES / 1024} KiB`);
  return await parse(path, readText(path) ?? "");
}
