/**
 * Cargo judges by file times, and names a crate's output alike in every copy of a workspace. In a shared target folder
 * the mixture's build would later pass for the real one. So a copy has its own, which starts with the built libraries.
 */
import { basename, dirname, join } from "@std/path/posix";
import { entriesOf, lstatOf } from "../../base/files.ts";
import { copyEntry } from "./entries.ts";
import type { Relocation } from "./relocation.ts";

const LIBRARY = /\.(?:rlib|rmeta|so|dylib|d)$/;
/** With more, building again is the lesser cost. */
const MOST_BYTES = 2 * 2 ** 30;

export function isCargoTarget(folder: string): boolean {
  return basename(folder) === "target" && lstatOf(`${dirname(folder)}/Cargo.toml`) !== undefined;
}

/** Gives the variables that make Cargo use the copy's own target folder. `paths` are the copy's files. */
export function prepareCargo(paths: string[], relocation: Relocation): Record<string, string> {
  const manifests = paths.filter((path) => basename(path) === "Cargo.toml");
  const [outermost] = manifests.sort((left, right) => left.length - right.length);
  if (!outermost) return {};
  const target = join(relocation.root, dirname(outermost), "target");
  const built = entriesOf(`${target}/debug/deps`).map(({ name }) => `${target}/debug/deps/${name}`);
  const libraries = built.filter((path) => LIBRARY.test(path));
  const bytes = libraries.reduce((sum, path) => sum + (lstatOf(path)?.size ?? 0), 0);
  if (libraries.length > 0 && bytes <= MOST_BYTES) {
    Deno.mkdirSync(relocation.placeOf(`${target}/debug/deps`), { recursive: true });
    for (const path of [...libraries, `${target}/debug/.fingerprint`, `${target}/debug/build`]) {
      copyEntry(path, relocation);
    }
  }
  const own = relocation.placeOf(target);
  return { CARGO_TARGET_DIR: own, CARGO_BUILD_BUILD_DIR: own };
}
