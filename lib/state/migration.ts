/**
 * Format 1 ended the documents in `.belay/` in `.json` and the plans in `.md`. Their content is the same today, so the
 * migration only renames. Each step is one atomic call and can be repeated, so it needs no lock and no record of its
 * progress. An old name can also turn up again later: from a job's runner that began before the upgrade, or from an
 * agent that was told the old path of its plan.
 */
import { randomId } from "../base/digest.ts";
import { isAbsent, isWriteDenied } from "../base/errors.ts";
import { entriesOf, ifPresent, lstatOf } from "../base/files.ts";
import { DOCUMENT_ENDING, isOwnName, PLAN_ENDING } from "./names.ts";

const FOLDERS = ["plans", "cycles", "receipts", "trees", "maps", "jobs"];
const SET_ASIDE = /\.[0-9a-f]{8}\.aside$/;

/** Today's name for a file of `.belay/`, given its name in any format. */
export function currentName(name: string): string {
  return name.replace(/\.json$/, DOCUMENT_ENDING).replace(/\.md$/, PLAN_ENDING);
}

function formerName(name: string): string {
  return name.replace(/\.state$/, ".json").replace(/\.plan$/, ".md");
}

/**
 * Migrates the file that belongs at `path`, and the rest of its store with it. Gives the path to read, which is the old
 * one where this process may not write. The caller has made sure that no link leads to `path`.
 */
export function migratedPath(root: string, path: string): string {
  const former = formerName(path);
  const isDue = former !== path && isOwnName(path.slice(root.length + 1)) && lstatOf(former)?.isFile;
  if (!isDue) return path;
  migrateStore(root);
  return lstatOf(former) && !lstatOf(path) ? former : path;
}

/** Migrates the files of all sessions in the `.belay/` at `root`, as far as this process may write there. */
export function migrateStore(root: string): void {
  for (const folder of foldersIn(root)) {
    for (const entry of entriesOf(`${root}/${folder}`)) {
      const former = `${folder}/${entry.name}`;
      const current = currentName(former);
      if (!entry.isFile || current === former || !isOwnName(current)) continue;
      try {
        migrateFile(`${root}/${former}`, `${root}/${current}`);
      } catch (error) {
        // A file is absent when another process has just migrated it.
        if (!isAbsent(error) && !isWriteDenied(error)) throw error;
      }
    }
  }
}

/** What was written under a document's old name after it had been migrated: the paths of those copies. */
export function copiesSetAside(path: string): string[] {
  const folder = path.slice(0, path.lastIndexOf("/"));
  return entriesOf(folder)
    .filter(({ isFile, name }) => isFile && SET_ASIDE.test(name))
    .map(({ name }) => `${folder}/${name}`)
    .filter((copy) => withoutAsideEnding(copy) === path);
}

export function withoutAsideEnding(name: string): string {
  return name.replace(SET_ASIDE, "");
}

/** The folders that can hold old names. A link is no folder here. */
function foldersIn(root: string): string[] {
  const isFolder = (name: string) => lstatOf(`${root}/${name}`)?.isDirectory;
  if (!lstatOf(root)?.isDirectory) return [];
  const sessions = isFolder("sessions") ? entriesOf(`${root}/sessions`) : [];
  return [...FOLDERS, ...sessions.map(({ name }) => `sessions/${name}`)].filter(isFolder);
}

/** Where both names exist, one version gets the new name and the other is set aside, so that neither is lost. */
function migrateFile(former: string, current: string): void {
  const aside = `${current}.${randomId()}.aside`;
  if (current.endsWith(PLAN_ENDING) && isLaterVersion(former, current)) {
    Deno.copyFileSync(current, aside);
    Deno.renameSync(former, current);
    return;
  }
  addName(former, current);
  Deno.renameSync(former, aside);
  if (lstatOf(aside)?.ino === lstatOf(current)?.ino) ifPresent(() => Deno.removeSync(aside));
}

function isLaterVersion(path: string, other: string): boolean {
  const info = lstatOf(path);
  const otherInfo = lstatOf(other);
  if (!info || !otherInfo?.isFile || info.ino === otherInfo.ino) return false;
  return Number(info.mtime) >= Number(otherInfo.mtime);
}

/** Unlike a rename, a hard link never replaces what another process has stored under the name meanwhile. */
function addName(path: string, name: string): void {
  try {
    Deno.linkSync(path, name);
  } catch {
    // Either the name is taken, or the disk has no hard links.
    if (!lstatOf(name)) Deno.renameSync(path, name);
  }
}
