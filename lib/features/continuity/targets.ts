/** Which trees and single files a call puts at risk. */
import { folderFrom } from "../../base/env.ts";
import { isInside, realPath } from "../../base/folders.ts";
import type { HookContext } from "../../runtime/hook.ts";
import { treeFor } from "./trees.ts";
import { type ChangingCall, hasContent } from "./triggers.ts";

/** A command can name any number of paths, and each costs a walk up its folders. */
const PATHS_EXAMINED = 50;

/** What a command overwrites in a temporary folder is its own scratch, unless the project or the home lies there. */
export function isWorthCopying(path: string, { command }: ChangingCall, { session, env }: HookContext): boolean {
  if (!hasContent(path)) return false;
  if (command === undefined) return true;
  const isBelow = (folder: string | undefined) => folder !== undefined && isInside(realPath(folder), path);
  if ([session.root(), folderFrom(env, "HOME")].some(isBelow)) return true;
  return !["/tmp", "/var/tmp", "/proc", "/sys", folderFrom(env, "TMPDIR")].some(isBelow);
}

/** A file outside every project is kept with the session's project, and without one under the home folder's name. */
export function byRoot(files: string[], context: HookContext): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const root = treeFor(file, context.session, context.env) ?? homeOf(context);
    if (root) groups.set(root, [...groups.get(root) ?? [], file]);
  }
  return groups;
}

export function homeOf({ env }: HookContext): string | undefined {
  const home = folderFrom(env, "HOME");
  return home && realPath(home);
}

export function treesTouched(named: string[], { session, env }: HookContext): string[] {
  const paths = [...new Set(named)];
  const laterOwnPath = paths.slice(PATHS_EXAMINED).find((path) => isInside(session.record.launchFolder, path)) ?? [];
  const roots = new Set<string>();
  for (const path of paths.slice(0, PATHS_EXAMINED).concat(laterOwnPath)) {
    const root = treeFor(path, session, env);
    if (root && (isInside(root, path) || isInside(path, root))) roots.add(root);
  }
  return [...roots];
}

/** Those of the absolute `paths` that concern the tree, relative to it. */
export function pathsInTree(root: string, paths: string[]): string[] {
  if (paths.some((path) => isInside(path, root))) return [""];
  return [...new Set(paths)].filter((path) => isInside(root, path)).map((path) => path.slice(root.length + 1));
}
