/** Where the harnesses keep memory, plans, hook configuration and worktrees. */
import { resolve } from "@std/path/posix";
import { type Env, folderFrom } from "../base/env.ts";
import { BelayError } from "../base/errors.ts";
import { lstatOf } from "../base/files.ts";
import { ancestors, isInside, realPath } from "../base/folders.ts";
import { findRepository } from "../base/repository.ts";
import { places as claude } from "./claude/places.ts";
import { places as codex } from "./codex/places.ts";
import { places as gemini } from "./gemini/places.ts";
import { configFolder, HARNESS_NAMES, type HarnessName } from "./names.ts";

/** One harness's folders. Entries are relative to its own folder, and `*` stands for any one name. */
export interface Places {
  /** The name of that folder, in the home folder and in a project. */
  folder: string;
  memory: string[];
  /** Its agent writes memory unasked, as a feature that its users expect. */
  keepsOwnMemory: boolean;
  plans: string[];
  userHooks: string[];
  projectHooks: string[];
  /** Which of its folders holds `worktrees`, and how many names lead from there to the top of one. */
  worktrees: { under: "user" | "project"; depth: number };
  /** Where the settings in one of its folders move its memory or plans to, as they spell it. */
  moved?(kind: "memory" | "plans", folder: string): string[];
}

const PLACES: Record<HarnessName, Places> = { claude, codex, gemini };

/** One of each kind, for fixtures and examples. */
export const EXAMPLE_PLACES = {
  memory: "~/.codex/memories",
  hookConfig: "~/.claude/settings.json",
  worktree: "~/.codex/worktrees/a1b2/project",
} as const;

/** The folder in use, and the default one, which serves whenever the harness is started without its variable. */
function userFolders(harness: HarnessName, env: Env): string[] {
  const home = folderFrom(env, "HOME");
  try {
    return [...new Set([configFolder(harness, env), ...home ? [resolve(home, PLACES[harness].folder)] : []])];
  } catch (error) {
    if (error instanceof BelayError) return [];
    throw error;
  }
}

function within(folders: string[], entries: string[]): string[] {
  return folders.flatMap((folder) => entries.map((entry) => `${folder}/${entry}`));
}

/** A harness's memory or plan folders, as absolute patterns. */
export function foldersFor(kind: "memory" | "plans", harness: HarnessName, project: string, env: Env): string[] {
  const { folder, moved, [kind]: entries } = PLACES[harness];
  const own = userFolders(harness, env);
  const elsewhere = [...own, `${project}/${folder}`]
    .flatMap((settingsFolder) => moved?.(kind, settingsFolder) ?? [])
    .map((path) => resolve(project, path.replace(/^~(?=\/)/, folderFrom(env, "HOME") ?? "~")));
  // A setting that names the whole project would make all of its source memory, or a plan.
  return [...within(own, entries), ...elsewhere.filter((path) => !isInside(path, project))];
}

export function keepsOwnMemory(harness: HarnessName): boolean {
  return PLACES[harness].keepsOwnMemory;
}

/** Every file that registers hooks or switches them off, for the user or in these projects, as absolute patterns. */
export function hookConfigFiles(projects: string[], env: Env): string[] {
  return HARNESS_NAMES.flatMap((harness) => {
    const { folder, userHooks, projectHooks } = PLACES[harness];
    return [...within(userFolders(harness, env), userHooks), ...within(within(projects, [folder]), projectHooks)];
  });
}

export interface ManagedWorktree {
  harness: HarnessName;
  /** The top of the worktree, with links resolved. */
  root: string;
  /** The top of the checkout that it was made from, where that is known. */
  mainRoot?: string;
}

/** The worktree around `cwd` that a harness made and will remove itself. */
export function managedWorktree(cwd: string, env: Env): ManagedWorktree | undefined {
  const path = realPath(cwd);
  if (!`${cwd} ${path}`.includes("/worktrees/")) return;
  for (const harness of HARNESS_NAMES) {
    const { folder, worktrees: { under, depth } } = PLACES[harness];
    const at = path.lastIndexOf(`/${folder}/worktrees/`);
    const project = under === "project" && at >= 0 ? path.slice(0, at) : undefined;
    const owners = under === "user" ? userFolders(harness, env) : project === undefined ? [] : [`${project}/${folder}`];
    const base = within(owners, ["worktrees"]).map(realPath).find((base) => base !== path && isInside(base, path));
    if (!base) continue;
    const below = ancestors(path).filter((step) => step !== base && isInside(base, step)).reverse();
    const root = below.find((step) => lstatOf(`${step}/.git`)) ?? below[depth - 1] ?? path;
    const main = findRepository(root)?.mainRoot;
    return { harness, root, mainRoot: main && main !== root ? realPath(main) : project };
  }
}
