import { resolve } from "@std/path/posix";
import picomatch from "picomatch";
import { type Env, homeFolder } from "../../base/env.ts";
import { ancestors, isInside, realPath } from "../../base/folders.ts";

/**
 * A test for whether a folder is, or lies in, one that `patterns` name. A pattern is a path or a glob; `~` is the
 * home folder, and a relative one starts from `root`.
 */
export function exclusionTest(patterns: readonly string[], root: string, env: Env): (folder: string) => boolean {
  const absolute = patterns
    .map((pattern) => resolve(root, pattern.replace(/^(?:~|\$HOME)(?=\/|$)/, () => homeFolder(env))))
    .flatMap((pattern) => [pattern, realPath(pattern)]);
  const matchesGlob = picomatch(absolute, { dot: true });
  return (folder) =>
    absolute.some((pattern) => isInside(pattern, folder)) || ancestors(folder).some((path) => matchesGlob(path));
}
