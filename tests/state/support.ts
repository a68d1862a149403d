import { entriesOf } from "../../lib/base/files.ts";

/** The endings of format 1 that formatters and linters claim. */
export const CLAIMED = /\.(?:json|md)$/;

/** The sorted names of all that is no folder, relative to `root`. */
export function filesUnder(root: string): string[] {
  return entriesOf(root)
    .flatMap(({ name, isDirectory }) =>
      isDirectory ? filesUnder(`${root}/${name}`).map((inner) => `${name}/${inner}`) : [name]
    )
    .sort();
}
