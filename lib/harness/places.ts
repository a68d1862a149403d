/** Where the harnesses keep memory, plans, hook configuration and worktrees. */
import { resolve } from "@std/path/posix";
import { type Env, folderFrom } from "../base/env.ts";
import { BelayError } from "../base/errors.ts";
import { lstatOf } from "../base/files.ts";
import { ancestors, isInside, realPath } from "../base/folders.ts";
import { findRepository } from "../base/repository.ts";
import { HARNESSES } from "./harness.ts";
import { HARNESS_NAMES, type HarnessName } from "./names.ts";

/** One of each kind, for fixtures and examples. */
export const EXAMPLE_PLACES = {
  memory: "~/.codex/memories",
  hookConfig: "~/.claude/settings.json",
  worktree: "~/.codex/worktrees/a1b2/project",
} as const;

/** The folder in use, and the default one, which serves whenever the harness is started without its variable. */
function userFolders(harness: HarnessName, env: Env): string[] {
  const home = folderFrom(env, "HOME");
  const { folder, userFolder } = HARNESSES[harness].places;
  try {
    const folders = new Set([userFolder(env)]);
    if (home) folders.add(resolve(home, folder));
    return [...folders];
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
  const { folder, projectFolder = folder, moved, [kind]: entries } = HARNESSES[harness].places;
  const own = userFolders(harness, env);
  const elsewhere = [...own, `${project}/${projectFolder}`]
    .flatMap((settingsFolder) => moved?.(kind, settingsFolder) ?? [])
    .map((path) => resolve(project, path.replace(/^~(?=\/)/, folderFrom(env, "HOME") ?? "~")));
  // A setting that names the whole project would make all of its source memory, or a plan.
  return [...within(own, entries), ...elsewhere.filter((path) => !isInside(path, project))];
}

export function keepsOwnMemory(harness: HarnessName): boolean {
  return HARNESSES[harness].places.keepsOwnMemory;
}

/** Every file that registers hooks or switches them off, for the user or in these projects, as absolute patterns. */
export function hookConfigFiles(projects: string[], env: Env): string[] {
  return HARNESS_NAMES.flatMap((harness) => {
    const { folder, projectFolder = folder, userHooks, projectHooks } = HARNESSES[harness].places;
    const inProjects = within(within(projects, [projectFolder]), projectHooks);
    return [...within(userFolders(harness, env), userHooks), ...inProjects];
  });
}

/** A harness that keeps no memory and no scheduler of its own, so that no rule makes an exception for it. */
export const PLAIN_HARNESS: HarnessName = "gemini";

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
  for (const harness of HARNESS_NAMES) {
    const { folder, worktrees } = HARNESSES[harness].places;
    if (!worktrees) continue;
    let owners: string[];
    let project: string | undefined;
    if (worktrees.under === "user") {
      owners = userFolders(harness, env);
    } else {
      const projectEnd = path.lastIndexOf(`/${folder}/worktrees/`);
      if (projectEnd < 0) continue;
      project = path.slice(0, projectEnd);
      owners = [`${project}/${folder}`];
    }
    const base = within(owners, ["worktrees"]).map(realPath).find((base) => base !== path && isInside(base, path));
    if (!base) continue;
    const below = ancestors(path).filter((step) => step !== base && isInside(base, step)).reverse();
    const root = below.find((step) => lstatOf(`${step}/.git`)) ?? below[worktrees.depth - 1] ?? path;
    const main = findRepository(root)?.mainRoot;
    return { harness, root, mainRoot: main && main !== root ? realPath(main) : project };
  }
}
