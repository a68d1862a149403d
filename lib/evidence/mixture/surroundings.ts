/** What a project reaches outside its own folder: the packages beside it, and the dependencies above it. */
import { basename, dirname, resolve } from "@std/path/posix";
import { lstatOf, readText } from "../../base/files.ts";
import { ancestors, isInside, realPath } from "../../base/folders.ts";
import { shareDependencies } from "./dependencies.ts";
import type { Relocation } from "./relocation.ts";

const MANIFEST = /^(?:Cargo\.toml|go\.(?:mod|work)|package\.json|pyproject\.toml|tsconfig.*\.json|Gemfile)$/;
const UPWARD_PATH = /(?:\.\.\/)+[\w@][\w.@-]*/g;

/** `paths` are the copy's files. */
export function linkSurroundings(paths: string[], relocation: Relocation): void {
  const { root, copy, scratch } = relocation;
  for (const folder of ancestors(dirname(root))) {
    const dependencies = resolve(folder, "node_modules");
    const isShareable = lstatOf(dependencies) && !isInside(dependencies, root);
    if (isShareable) shareDependencies(dependencies, relocation);
  }
  for (const manifest of paths.filter((path) => MANIFEST.test(basename(path)))) {
    for (const [mention] of (readText(`${copy}/${manifest}`) ?? "").matchAll(UPWARD_PATH)) {
      const neighbour = resolve(root, dirname(manifest), mention);
      const place = relocation.placeOf(neighbour);
      if (isInside(root, neighbour) || !lstatOf(neighbour) || lstatOf(place)) continue;
      if (isInside(scratch, realPath(dirname(place)))) Deno.symlinkSync(neighbour, place);
    }
  }
}
