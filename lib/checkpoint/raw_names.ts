/** Deno cannot name a file whose name is not UTF-8, but it can follow a link to one, and git can make that link. */
import { randomId } from "../base/digest.ts";
import { encodeRecords, isUnicode } from "../tree/names.ts";
import type { Shadow } from "../tree/shadow.ts";
import { foldersOf, type Modes, PERMISSION_BITS } from "./modes.ts";

/** For each of `paths` in the tree, a link that leads to it. The links go with `shadow`'s folder. */
export async function linksTo(shadow: Shadow, paths: string[]): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const cwd = `${shadow.gitDir}/links-${randomId()}`;
  Deno.mkdirSync(cwd);
  const sources = paths.map((path, index) => {
    const withoutNul = encodeRecords([`${shadow.root}/${path}`]).subarray(0, -1);
    Deno.writeFileSync(`${cwd}/${index}.target`, withoutNul);
    return `${index}.target\n`;
  });
  const call = { cwd, variables: { GIT_INDEX_FILE: `${cwd}/index` } };
  const input = new TextEncoder().encode(sources.join(""));
  const ids = (await shadow.text(["hash-object", "-w", "--stdin-paths"], { ...call, input })).split("\n");
  const entries = paths.map((_, index) => `120000 ${ids[index]}\t${index}`);
  await shadow.run(["update-index", "-z", "--index-info"], { ...call, input: entries });
  await shadow.run(["checkout-index", "--all"], call);
  return new Map(paths.map((path, index) => [path, `${cwd}/${index}`]));
}

/** The present modes of those of `files`, and of their folders, whose names are not UTF-8. */
export async function rawModes(shadow: Shadow, files: string[]): Promise<Modes> {
  const rawFiles = files.filter((path) => !isUnicode(path));
  const rawFolders = foldersOf(rawFiles).filter((path) => !isUnicode(path));
  const modes: Modes = {};
  for (const [path, link] of await linksTo(shadow, [...rawFolders, ...rawFiles])) {
    try {
      modes[path] = Deno.statSync(link).mode! & PERMISSION_BITS;
    } catch {
      // It is gone, closed, or a link that leads nowhere, and so has no mode to keep.
    }
  }
  return modes;
}
