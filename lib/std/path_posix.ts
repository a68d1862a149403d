/** `@std/path/posix`, over `path-browserify`, which is Node's POSIX code without a `node:` import. */
// @ts-types="@types/path-browserify"
import path from "path-browserify";

export const { basename, dirname, extname, isAbsolute, join, normalize } = path;

/** The library asks Node's `process` for the working folder, so it is given that folder wherever it would ask. */
export function resolve(...segments: string[]): string {
  return segments.some(isAbsolute) ? path.resolve(...segments) : path.resolve(Deno.cwd(), ...segments);
}

export function relative(from: string, to: string): string {
  return path.relative(resolve(from), resolve(to));
}
