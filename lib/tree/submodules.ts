import { isThere, orNothing } from "../base/disk.ts";
import { readText } from "../base/files.ts";
import { isInside, realPath } from "../base/folders.ts";

/** The folders of a working tree's checked-out submodules, and with `isDeep` of theirs. No process is started. */
export function submodulesOf(root: string, isDeep = true): string[] {
  const declared = orNothing(() => readText(`${root}/.gitmodules`)) ?? "";
  const folders = [...declared.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)]
    .map(([, path]) => `${root}/${path}`)
    .filter((folder) => isThere(`${folder}/.git`))
    .map((folder) => realPath(folder))
    .filter((folder) => folder !== root && isInside(root, folder));
  return isDeep ? folders.flatMap((folder) => [folder, ...submodulesOf(folder)]) : folders;
}
