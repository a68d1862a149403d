import { join, resolve } from "pathe";

export const REPOSITORY = join(import.meta.dirname!, "../..");

/** Where scenarios keep what they build. */
export const MATRIX_CACHE = join(REPOSITORY, ".cache/matrix");

/** The executables under test. */
export const DIST = resolve(Deno.env.get("BELAY_DIST") || join(REPOSITORY, "dist"));

/** A new folder outside any repository, and outside `/tmp`, which Codex's sandbox leaves writable. */
export function makeScratch(): string {
  return Deno.realPathSync(Deno.makeTempDirSync({ dir: "/var/tmp", prefix: "belay-" }));
}
