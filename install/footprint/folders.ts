import { entriesOf, lstatOf } from "../../lib/base/files.ts";

/** Removes those of `folders` that are empty, or hold only each other. A link to a folder stays. */
export function removeIfEmpty(folders: string[]): void {
  const deepestFirst = folders.toSorted().reverse();
  for (const folder of deepestFirst) {
    if (lstatOf(folder)?.isDirectory && !entriesOf(folder).length) Deno.removeSync(folder);
  }
}
