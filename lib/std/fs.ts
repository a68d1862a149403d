/** The part of `@std/fs` that the project uses. It loads `node:fs`, so no executable imports it. */
// @ts-types="@types/fs-extra"
import fs from "fs-extra";

export function ensureDirSync(dir: string): void {
  fs.ensureDirSync(dir);
}

export function existsSync(path: string): boolean {
  return fs.pathExistsSync(path);
}

export function copy(source: string, destination: string): Promise<void> {
  return fs.copy(source, destination, { overwrite: false, errorOnExist: true });
}
