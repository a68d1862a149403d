/** The places that the rules protect, as path patterns. */
import { dirname } from "@std/path/posix";
import { dataFolder, type Env, folderFrom, stateFolder, userSettingsPath } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { ownExecutable } from "../../base/executable.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { findRepository } from "../../base/repository.ts";
import { HARNESS_NAMES } from "../../harness/names.ts";
import { foldersFor, hookConfigFiles, keepsOwnMemory } from "../../harness/places.ts";
import { SETTINGS_FILE } from "../../settings/load.ts";
import type { Session } from "../../session/session.ts";
import { currentName } from "../../state/migration.ts";
import { PLAN_ENDING } from "../../state/names.ts";
import { PROJECT_STORE } from "../../state/store.ts";
import { MEMORY_MARK } from "./marks.ts";
import { pathMatcher } from "./path_patterns.ts";
import type { Scene } from "./scene.ts";

type Whereabouts = Pick<Scene, "projectFolders" | "env" | "home">;

/** Whether one of `paths` may be protected from some caller, in a session outside a managed worktree. */
export function isAnyProtected(paths: string[], session: Session): boolean {
  const { env, record: { launchFolder } } = session;
  const root = session.root();
  const where = { projectFolders: [...new Set([root, launchFolder])], env, home: folderFrom(env, "HOME") };
  try {
    const memory = HARNESS_NAMES.flatMap((harness) => foldersFor("memory", harness, root, env));
    const places = [...memory, ...belayFiles(where), ...configFiles(where)];
    const matcher = pathMatcher();
    return paths.some((path) => matcher.isIn(places, path) || isOwnExecutable(path));
  } catch {
    // The rules look for themselves, so that only the one which cannot is skipped, and the user is told.
    return true;
  }
}

export function isMemoryGranted({ session }: Scene): boolean {
  return session?.record.turnMarks.includes(MEMORY_MARK) ?? false;
}

/** The memory of all harnesses, but for what this caller may write. */
export function guardedMemory(scene: Scene): string[] {
  if (isMemoryGranted(scene)) return [];
  return HARNESS_NAMES.flatMap((harness) => {
    const isOwn = harness === scene.harness;
    if (isOwn && keepsOwnMemory(harness) && !scene.settings.guards.protect_auto_memory) return [];
    const folders = foldersFor("memory", harness, scene.root, scene.env);
    // A harness's own memory agent is launched inside the memory that it tends.
    return isOwn && scene.actor.role === "unknown" && scene.paths.isIn(folders, scene.launchFolder) ? [] : folders;
  });
}

export function projectStores({ projectFolders }: Whereabouts): string[] {
  return projectFolders.map((folder) => `${folder}/${PROJECT_STORE}`);
}

/** Belay's stores, and its executables where the installer puts them. */
export function belayFiles(scene: Whereabouts): string[] {
  const link = scene.home ? [`${scene.home}/.local/bin/belay`] : [];
  return [...projectStores(scene), ...ifKnown(stateFolder, scene.env), ...ifKnown(dataFolder, scene.env), ...link];
}

/** Whether `path` is the running executable or one of its other names, wherever they were put. */
export function isOwnExecutable(path: string): boolean {
  const own = /\/belay(?:-[a-z-]+)?$/.test(path) ? ownExecutable() : undefined;
  return own !== undefined && dirname(own) === dirname(path);
}

/** The agent writes plans itself, so they and their folder are no protected part of the store. */
export function isPlan(path: string, scene: Scene): boolean {
  const [, store, file] = /^(.*)\/plans(\/[^/]+)?$/.exec(path) ?? [];
  if (file && !currentName(file).endsWith(PLAN_ENDING)) return false;
  return store !== undefined && projectStores(scene).includes(store);
}

export function settingsFiles({ projectFolders, env }: Whereabouts): string[] {
  return [...projectFolders.map((folder) => `${folder}/${SETTINGS_FILE}`), ...ifKnown(userSettingsPath, env)];
}

export function configFiles(scene: Whereabouts): string[] {
  return [...settingsFiles(scene), ...hookConfigFiles(scene.projectFolders, scene.env)];
}

/** What is lost with `folder`, in words, if that is something that must never go. */
export function vitalContent(folder: string, scene: Scene): string | undefined {
  const repository = findRepository(scene.root);
  const gitFolders = [`${scene.root}/.git`, ...repository ? [repository.gitDir, repository.commonDir] : []];
  const holds = (path: string | undefined) => path !== undefined && isInside(folder, path);
  if (folder === "/") return "the whole file system";
  if (holds(scene.home)) return "the home folder";
  if (holds(scene.root) || holds(repository?.mainRoot)) return "the whole project";
  if (holds(scene.launchFolder)) return "the folder that this session runs in";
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
