/** Where a path lies, which the path library does not answer. */
import { basename, dirname, join } from "@std/path/posix";
import { storedPath } from "./spelling.ts";

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isInside(folder: string, path: string): boolean {
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  return path === folder || path.startsWith(prefix);
}

/** `path` with the home folder in place of a leading `~`. */
export function withHome(path: string, home: string | undefined): string {
  const startsAtHome = path === "~" || path.startsWith("~/");
  return home !== undefined && startsAtHome ? home + path.slice(1) : path;
}

/** `path` with the links resolved, and the names spelt as on the disk, in as much of it as exists. */
export function realPath(path: string): string {
  try {
    return storedPath(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join(realPath(parent), basename(path));
  }
}

/** `folder` and each folder above it, nearest first. */
export function ancestors(folder: string): string[] {
  const folders = [folder];
  let last = folder;
  while (last !== "/" && last.includes("/")) {
    last = dirname(last);
    folders.push(last);
  }
  return folders;
}
