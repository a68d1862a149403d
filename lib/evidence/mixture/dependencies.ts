/**
 * Shares a large folder of dependencies. The folders that list packages are made anew, with a link to each package.
 * So what a check adds there stays in the copy, and a workspace's link or an editable install can be relocated.
 */
import { basename } from "@std/path/posix";
import { entriesOf, lstatOf, readText } from "../../base/files.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { copyEntry } from "./entries.ts";
import type { Relocation } from "./relocation.ts";

const NAMES = new Set([
  "node_modules",
  "bower_components",
  "vendor",
  "deps",
  "Pods",
  "third_party",
  ".yarn",
  ".bundle",
]);

/** Folders of packages or launchers, from the top of the dependencies. */
const LISTS_PACKAGES = /^(?:@[^/]+|\.?bin|composer|lib(?:64)?(?:\/(?:python|pypy)[\d.t]+(?:\/site-packages)?)?)$/;

/** Packages that a generator writes the project's own code into. */
const GENERATED = new Set([".prisma", "@prisma/client"]);

export function holdsDependencies(folder: string): boolean {
  return NAMES.has(basename(folder)) || ["pyvenv.cfg", "conda-meta"].some((name) => lstatOf(`${folder}/${name}`));
}

export function shareDependencies(top: string, relocation: Relocation): void {
  const packages: string[] = [];
  const workspaces = new Set<string>();
  const folders = [top];
  for (const folder of folders) {
    Deno.mkdirSync(relocation.placeOf(folder), { recursive: true });
    for (const entry of entriesOf(folder)) {
      const path = `${folder}/${entry.name}`;
      const name = path.slice(top.length + 1);
      if (entry.name === "__pycache__") continue;
      if (entry.isSymlink && isOwnPackage(path, relocation.root)) workspaces.add(name);
      if (!entry.isDirectory) copyEntry(path, relocation);
      else if (LISTS_PACKAGES.test(name)) folders.push(path);
      else packages.push(path);
    }
  }
  for (const path of packages) {
    const needsCopy = GENERATED.has(path.slice(top.length + 1)) || dependsOn(path, workspaces);
    if (needsCopy) copyEntry(path, relocation);
    else Deno.symlinkSync(path, relocation.placeOf(path));
  }
}

function isOwnPackage(link: string, root: string): boolean {
  const target = realPath(link);
  const isInTree = isInside(root, target) && !target.slice(root.length).includes("/node_modules/");
  return isInTree && lstatOf(`${target}/package.json`) !== undefined;
}

/** Node follows a link before it resolves a package's imports, so a linked plugin would load the real tree's package. */
function dependsOn(folder: string, workspaces: Set<string>): boolean {
  if (workspaces.size === 0) return false;
  const manifest = readText(`${folder}/package.json`) ?? "";
  const lists = manifest.match(/"(?:d|peerD|optionalD)ependencies"\s*:\s*\{[^}]*/g)?.join() ?? "";
  return [...workspaces].some((name) => lists.includes(`"${name}"`));
}
