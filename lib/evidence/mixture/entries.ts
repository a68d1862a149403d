/** Copies what is not source. */
import { entriesOf, ifPresent, lstatOf } from "../../base/files.ts";
import type { Relocation } from "./relocation.ts";

/** What tools remember between runs, or report about one. A check does without, and could get a stale answer with. */
const CACHE =
  /^(?:__pycache__|coverage|htmlcov|\.(?:\w+_cache|\w*cache|parcel-cache|vite(?:st|-temp)?|tmp|turbo|nx|wireit|gradle|tox|nox|nyc_output|coverage))$|\.(?:tsbuildinfo|pyc)$/;

export function isCache(name: string): boolean {
  return CACHE.test(name);
}

/** Copies a file, link or folder to its place. Files keep their times, so to a build they are older than the source. */
export function copyEntry(path: string, relocation: Relocation): void {
  const destination = relocation.placeOf(path);
  const info = lstatOf(path);
  if (info?.isSymlink) relocation.link(path, Deno.readLinkSync(path));
  if (info?.isFile) {
    ifPresent(() => {
      Deno.copyFileSync(path, destination);
      if (info.mtime) Deno.utimeSync(destination, info.mtime, info.mtime);
    });
  }
  if (info?.isDirectory) {
    Deno.mkdirSync(destination, { recursive: true });
    for (const { name } of entriesOf(path)) {
      if (name !== "__pycache__" && name !== ".git") copyEntry(`${path}/${name}`, relocation);
    }
  }
}

export interface SizeLimit {
  files: number;
  bytes: number;
}

/** It looks no further than the limit. */
export function isWithin(path: string, limit: SizeLimit): boolean {
  let bytes = 0;
  const paths = [path];
  for (const next of paths) {
    const info = lstatOf(next);
    bytes += info?.size ?? 0;
    if (info?.isDirectory) { for (const { name } of entriesOf(next)) paths.push(`${next}/${name}`); }
    if (paths.length > limit.files || bytes > limit.bytes) return false;
  }
  return true;
}
