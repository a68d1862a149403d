import { entriesOf, lstatOf, readText } from "../base/files.ts";
import { currentName, withoutAsideEnding } from "./migration.ts";
import { isOwnName } from "./names.ts";
import { IGNORE_ALL } from "./store.ts";

/**
 * The paths of the files that Belay wrote in the `.belay/` at `root`, in any format. Links are neither followed nor
 * listed. Folders are not listed: one is Belay's to remove if it is empty without these files.
 */
export function ownFiles(root: string): string[] {
  if (!lstatOf(root)?.isDirectory) return [];
  return filesUnder(root).filter((path) => isOwnFile(path, path.slice(root.length + 1)));
}

function isOwnFile(path: string, name: string): boolean {
  if (name === ".gitignore") return readText(path) === IGNORE_ALL;
  // A lock, a half-written file and a copy that was set aside are named after the file that they belong to.
  const owner = withoutAsideEnding(name).replace(/\.(?:lock|belay-tmp)$/, "");
  return isOwnName(name) || isOwnName(currentName(owner));
}

function filesUnder(folder: string): string[] {
  return entriesOf(folder).flatMap(({ name, isFile, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return filesUnder(path);
    return isFile ? [path] : [];
  });
}
