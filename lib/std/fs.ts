/** The part of `@std/fs` that the project uses. It loads `node:fs`, so no executable imports it. */
// @ts-types="@types/fs-extra"
import fs from "fs-extra";

export function ensureDirSync(dir: string): void {
  fs.ensureDirSync(dir);
}

export function existsSync(path: string): boolean {
  return fs.pathExistsSync(path);
}
