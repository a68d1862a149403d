import { basename, dirname, join } from "pathe";

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** `path` with the links resolved in as much of it as exists. */
export function realPath(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join(realPath(parent), basename(path));
  }
}

/** `folder` and each folder above it, nearest first. */
export function* ancestors(folder: string): Generator<string> {
  for (let current = folder;; current = dirname(current)) {
    yield current;
    if (dirname(current) === current) return;
  }
}
