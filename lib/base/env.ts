import { resolve } from "@std/path/posix";
import { BelayError } from "./errors.ts";

/** Environment variables. `Deno.env` and a `Map` both fit. */
export interface Env {
  get(name: string): string | undefined;
}

/** The folder that a variable names. Empty and relative values count as unset, as the XDG specification says. */
export function folderFrom(env: Env, name: string): string | undefined {
  const value = env.get(name);
  return value?.startsWith("/") ? resolve("/", value) : undefined;
}

export function homeFolder(env: Env): string {
  const home = folderFrom(env, "HOME");
  if (!home) throw new BelayError("HOME is not set, so Belay cannot find its folders.");
  return home;
}

function belayFolder(env: Env, variable: string, underHome: string): string {
  return resolve(folderFrom(env, variable) ?? resolve(homeFolder(env), underHome), "belay");
}

/** The home store: session records, verdicts, grants, checkpoints and the recall index. */
export const stateFolder = (env: Env): string => belayFolder(env, "XDG_STATE_HOME", ".local/state");

/** What the installer owns; the executables are in its `bin`. */
export const dataFolder = (env: Env): string => belayFolder(env, "XDG_DATA_HOME", ".local/share");

export const userSettingsPath = (env: Env): string => `${belayFolder(env, "XDG_CONFIG_HOME", ".config")}/belay.toml`;
