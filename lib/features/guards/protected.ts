/** The places that the rules protect, as path patterns. */
import { dirname } from "@std/path/posix";
import { dataFolder, type Env, stateFolder, userSettingsPath } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { ownExecutable } from "../../base/executable.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { findRepository } from "../../base/repository.ts";
import { HARNESS_NAMES } from "../../harness/names.ts";
import { foldersFor, hookConfigFiles, keepsOwnMemory } from "../../harness/places.ts";
import { SETTINGS_FILE } from "../../settings/load.ts";
import { currentName } from "../../state/migration.ts";
import { PLAN_ENDING } from "../../state/names.ts";
import { PROJECT_STORE } from "../../state/store.ts";
import { MEMORY_GRANTED } from "./marks.ts";
import type { GuardContext } from "./context.ts";

type Whereabouts = Pick<GuardContext, "projectFolders" | "env" | "home">;

export function isMemoryGranted({ session }: GuardContext): boolean {
  return session?.get(MEMORY_GRANTED) ?? false;
}

/** Whether the caller's harness keeps a memory that its agent may write unasked. */
export function isOwnMemoryOpen({ harness, settings }: GuardContext): boolean {
  return harness !== undefined && keepsOwnMemory(harness) && !settings.guards.protect_auto_memory;
}

/** The memory of all harnesses, but for what this caller may write. */
export function guardedMemory(context: GuardContext): string[] {
  if (isMemoryGranted(context)) return [];
  return HARNESS_NAMES.flatMap((harness) => {
    const isOwn = harness === context.harness;
    if (isOwn && isOwnMemoryOpen(context)) return [];
    const folders = foldersFor("memory", harness, context.root, context.env);
    // A harness's own memory agent is launched inside the memory that it tends.
    return isOwn && context.actor.role === "unknown" && context.paths.isIn(folders, context.launchFolder)
      ? []
      : folders;
  });
}

export function projectStores({ projectFolders }: Whereabouts): string[] {
  return projectFolders.map((folder) => `${folder}/${PROJECT_STORE}`);
}

/** Belay's stores, and its executables where the installer puts them. */
export function belayFiles(context: Whereabouts): string[] {
  const link = context.home ? [`${context.home}/.local/bin/belay`] : [];
  return [
    ...projectStores(context),
    ...ifKnown(stateFolder, context.env),
    ...ifKnown(dataFolder, context.env),
    ...link,
  ];
}

/** Whether `path` is the running executable or one of its other names, wherever they were put. */
export function isOwnExecutable(path: string): boolean {
  const own = /\/belay(?:-[a-z-]+)?$/.test(path) ? ownExecutable() : undefined;
  return own !== undefined && dirname(own) === dirname(path);
}

/** The agent writes plans itself, so they and their folder are no protected part of the store. */
export function isPlan(path: string, context: GuardContext): boolean {
  const [, store, file] = /^(.*)\/plans(\/[^/]+)?$/.exec(path) ?? [];
  if (file && !currentName(file).endsWith(PLAN_ENDING)) return false;
  return store !== undefined && projectStores(context).includes(store);
}

export function settingsFiles({ projectFolders, env }: Whereabouts): string[] {
  return [...projectFolders.map((folder) => `${folder}/${SETTINGS_FILE}`), ...ifKnown(userSettingsPath, env)];
}

export function configFiles(context: Whereabouts): string[] {
  return [...settingsFiles(context), ...hookConfigFiles(context.projectFolders, context.env)];
}

/** What is lost with `folder`, in words, if that is something that must never go. */
export function vitalContent(folder: string, context: GuardContext): string | undefined {
  const repository = findRepository(context.root);
  const gitFolders = [`${context.root}/.git`, ...repository ? [repository.gitDir, repository.commonDir] : []];
  const holds = (path: string | undefined) => path !== undefined && isInside(folder, path);
  if (folder === "/") return "the whole file system";
  if (holds(context.home)) return "the home folder";
  if (holds(context.root) || holds(repository?.mainRoot)) return "the whole project";
  if (holds(context.launchFolder)) return "the folder that this session runs in";
  // Without its objects or its refs, what is left of a `.git` is no repository.
  const history = gitFolders.map(realPath).flatMap((git) => [`${git}/objects`, `${git}/refs`, `${git}/reftable`]);
  return history.some(holds) ? "the project's git history" : undefined;
}

/** Without a home folder there is no such place to protect. */
function ifKnown(locate: (env: Env) => string, env: Env): string[] {
  try {
    return [locate(env)];
  } catch (error) {
    if (error instanceof BelayError) return [];
    throw error;
  }
}
