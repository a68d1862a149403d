/** Where recall keeps its files in the home store. All under `INDEX` can be deleted and built again. */
import { statOf } from "../../base/files.ts";
import { realPath } from "../../base/folders.ts";
import { findRepository } from "../../base/repository.ts";
import type { Store } from "../../state/store.ts";

export const FORGOTTEN = "recall/forgotten.json";
const INDEX = "recall/index";
export const CATALOG = `${INDEX}/catalog.json`;
export const PARTS = `${INDEX}/parts`;
export const LISTS = `${INDEX}/lists`;
export const WRITER_LOCK = `${INDEX}/writer.lock`;

/** Empty files whose modification time says when a refresh was last started in the background, and last finished. */
type Stamp = "started" | "finished";

export function makeIndexFolders(home: Store): void {
  for (const folder of [PARTS, LISTS]) home.makeFolder(folder);
}

export function stampTime(home: Store, stamp: Stamp): number {
  return statOf(home.path(`${INDEX}/${stamp}`))?.mtime?.getTime() ?? 0;
}

export function setStamp(home: Store, stamp: Stamp): void {
  Deno.writeTextFileSync(home.path(`${INDEX}/${stamp}`), "", { mode: 0o600 });
}

/** What the sessions of all worktrees and subfolders are filed under. Outside git, that is the folder itself. */
export function repositoryOf(folder: string): string {
  const real = realPath(folder);
  try {
    return findRepository(real)?.mainRoot ?? real;
  } catch {
    // An old transcript can name a folder that may no longer be searched.
    return real;
  }
}
