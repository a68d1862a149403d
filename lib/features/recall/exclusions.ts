import { resolve } from "@std/path/posix";
import { type Env, homeFolder } from "../../base/env.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { matchesPath } from "../../shell/globs.ts";

/**
 * A test for whether a folder is, or lies in, one that `patterns` name. A pattern is a path or a glob; `~` is the
 * home folder, and a relative one starts from `root`.
 */
export function exclusionTest(patterns: readonly string[], root: string, env: Env): (folder: string) => boolean {
  const absolute = patterns
    .map((pattern) => resolve(root, pattern.replace(/^(?:~|\$HOME)(?=\/|$)/, () => homeFolder(env))))
    .flatMap((pattern) => [pattern, realPath(pattern)]);
  return (folder) =>
    absolute.some((pattern) => isInside(pattern, folder) || matchesPath(pattern, folder, { groups: true }));
}
