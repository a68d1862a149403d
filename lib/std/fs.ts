/** The part of `@std/fs` that the project uses. It loads `node:fs`, so no executable imports it. */
// @ts-types="@types/fs-extra"
import fs from "fs-extra";

export function ensureDir(dir: string): Promise<void> {
  return fs.ensureDir(dir);
}

export function emptyDir(dir: string): Promise<void> {
  return fs.emptyDir(dir);
}

export function exists(path: string): Promise<boolean> {
  return fs.pathExists(path);
}
