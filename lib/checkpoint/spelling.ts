/** On macOS one file answers to its name in any letter case and any Unicode normal form. */
import { lstatOf } from "../base/files.ts";
import { foldersAbove } from "../tree/names.ts";

/** The same for all names that such a disk takes for one. */
export function folded(path: string): string {
  return path.normalize("NFC").toLowerCase();
}

/** The spellings of `paths` that occur in `files`, and that this disk takes for the same file or folder. */
export function otherSpellings(root: string, paths: readonly string[], files: readonly string[]): string[] {
  const chosen = new Map(paths.map((path) => [folded(path), path]));
  const inodeOf = (path: string) => lstatOf(`${root}/${path}`)?.ino;
  const names = new Set(files.flatMap((file) => [...foldersAbove(file), file]));
  return [...names].filter((name) => {
    const path = chosen.get(folded(name));
    return path !== undefined && path !== name && inodeOf(name) !== undefined && inodeOf(name) === inodeOf(path);
  });
}
