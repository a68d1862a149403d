/** Absolute paths. The frequent hooks use these, as starting `pathe` costs them more than any handler does. */
import { basename, dirname, join } from "pathe";
import { storedPath } from "./spelling.ts";

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(childOf(folder, ""));
}

export function anchored(cwd: string, path: string): string {
  return path.startsWith("/") ? path : `${cwd}/${path}`;
}

/** `path` with the home folder in place of a leading `~`. */
export function withHome(path: string, home: string | undefined): string {
  const startsAtHome = path === "~" || path.startsWith("~/");
  return home !== undefined && startsAtHome ? home + path.slice(1) : path;
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}

export function childOf(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** The last name in a path, ignoring slashes at its end. */
export function nameOf(path: string): string {
  return path.split("/").findLast(Boolean) ?? "";
}

/** `path`, from `cwd` if it is relative, without `.` and `..`: by its text alone, as `cd` reads it. */
export function tidy(path: string, cwd = "/"): string {
  const full = anchored(cwd, path);
  if (!/\/\.{0,2}(?:\/|$)/.test(full)) return full;
  const names: string[] = [];
  for (const name of full.split("/")) {
    if (name === "..") names.pop();
    else if (name && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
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
  for (let last = folder; last !== "/" && last.includes("/");) folders.push(last = parentOf(last));
  return folders;
}
