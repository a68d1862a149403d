import { join, resolve } from "@std/path/posix";
import { errorCode } from "../../lib/base/errors.ts";
import { removeIfPresent } from "../../lib/base/files.ts";

export const REPOSITORY = join(import.meta.dirname!, "../..");

/** Where scenarios keep what they build. */
export const MATRIX_CACHE = join(REPOSITORY, ".cache/matrix");

/** The executables under test. */
export const DIST = resolve(Deno.env.get("BELAY_DIST") || join(REPOSITORY, "dist"));

const inUse = new Set<string>();

/** A new folder outside any repository, and outside `/tmp`, which Codex's sandbox leaves writable. */
export function makeScratch(): string {
  const folder = Deno.realPathSync(Deno.makeTempDirSync({ dir: "/var/tmp", prefix: "belay-" }));
  inUse.add(folder);
  return folder;
}

export function keepScratch(folder: string): void {
  inUse.delete(folder);
}

/** It retries, as a hook's background work may still be writing there. */
export function removeScratch(folder: string): void {
  inUse.delete(folder);
  for (let retries = 50;; retries--) {
    try {
      return removeIfPresent(folder);
    } catch (error) {
      if (errorCode(error) !== "ENOTEMPTY" || retries === 0) throw error;
    }
  }
}

/** Clears up after an interrupted run. */
export function removeScratchInUse(): void {
  inUse.forEach(removeScratch);
}
