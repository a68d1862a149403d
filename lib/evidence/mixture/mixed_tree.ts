/** Which files a mixture has. Nothing is written here. */
import { BelayError } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import { foldersAbove } from "../../tree/names.ts";
import { differingPaths, type FileIds, hashOfFiles, modeOfId, setFile } from "../../tree/source.ts";
import type { BaselineComparison } from "../baseline/changes.ts";
import { idOfContent } from "../baseline/contents.ts";

/** How a mixture differs from the present tree. Paths are relative to the root. */
export interface MixtureRecipe {
  /** The paths that are put back as they were: an added file goes, and a removed one returns. */
  fromBaseline: readonly string[];
  /** The text for files that are part old and part new. */
  contents?: Record<string, string>;
  /** Ignored files and folders to leave out. */
  withoutIgnored?: readonly string[];
}

export interface MixedTree {
  files: FileIds;
  /** As a receipt would have it. */
  hash: string;
  /** The real tree's files. */
  present: FileIds;
  /** The paths at which the two differ. */
  swapped: string[];
  withoutIgnored: string[];
  /** The content of those swapped files that the mixture has. */
  read(): Promise<Map<string, Uint8Array>>;
}

const PLAIN_FILE = "100644";

export async function mixTrees(comparison: BaselineComparison, recipe: MixtureRecipe): Promise<MixedTree> {
  const { before, after: present, contents } = comparison;
  const files = new Map(present);
  for (const path of recipe.fromBaseline) setFile(files, path, before.get(path));
  const given = new Map<string, Uint8Array>();
  for (const [path, text] of Object.entries(recipe.contents ?? {})) {
    const bytes = new TextEncoder().encode(text);
    given.set(path, bytes);
    files.set(path, idOfContent(modeOfId(present.get(path) ?? PLAIN_FILE), bytes));
  }
  const swapped = differingPaths(files, present);

  const read = async () => {
    checkPaths([...files.keys()]);
    const old = swapped.filter((path) => files.has(path) && !given.has(path));
    const found = await contents.read(old.map((path) => files.get(path)!));
    const all = new Map(given);
    for (const [index, path] of old.entries()) {
      const bytes = found[index];
      if (!bytes) throw new BelayError(`Belay has no copy of ${quoted(path)} as it was.`);
      all.set(path, bytes);
    }
    return all;
  };
  const withoutIgnored = [...recipe.withoutIgnored ?? []].sort();
  return { files, hash: await hashOfFiles(files), present, swapped, withoutIgnored, read };
}

/** A path through a link or through `..` would be written outside the copy. */
function checkPaths(paths: string[]): void {
  const folders = new Set(paths.flatMap(foldersAbove));
  const clash = paths.find((path) => folders.has(path));
  if (clash) throw new BelayError(`${quoted(clash)} is a file in one tree and a folder in the other.`);
  const stray = paths.find((path) => /(?:^|\/)(?:\.\.|\.git)(?:\/|$)/.test(path));
  if (stray) throw new BelayError(`${quoted(stray)} is no path in the tree.`);
}
