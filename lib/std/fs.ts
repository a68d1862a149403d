/**
 * The part of `@std/fs` that the project uses. It loads `node:fs`, so no hook imports it.
 * fs-extra cannot stand in here: it needs the `process` global, which an executable on Deno 1.41 lacks.
 */
import fs from "node:fs";

export function ensureDirSync(dir: string): void {
  Deno.mkdirSync(dir, { recursive: true });
}

export function existsSync(path: string): boolean {
  return fs.existsSync(path);
}

export function copy(source: string, destination: string): Promise<void> {
  return fs.promises.cp(source, destination, {
    recursive: true,
    force: false,
    errorOnExist: true,
    verbatimSymlinks: true,
  });
}
