/** Removing stored data. Other tools and the user may keep files in the same folders, so only Belay's own go. */
import { dirname, join } from "@std/path/posix";
import { type Env, stateFolder } from "../../lib/base/env.ts";
import { entriesOf, readText, removeIfPresent } from "../../lib/base/files.ts";
import { BelayError } from "../../lib/base/errors.ts";
import { ancestors, isInside } from "../../lib/base/folders.ts";
import { askGit, GitError } from "../../lib/base/git.ts";
import { parseJsonLine } from "../../lib/base/lines.ts";
import { findRepository } from "../../lib/base/repository.ts";
import { textAt } from "../../lib/harness/payload.ts";
import { ownFiles } from "../../lib/state/own_files.ts";
import { PROJECT_STORE } from "../../lib/state/store.ts";
import { BACKUPS } from "../footprint/backups.ts";
import { removeIfEmpty } from "../footprint/folders.ts";

const HOME_FOLDERS = [
  BACKUPS,
  "baselines",
  "checkpoints",
  "maps",
  "recall",
  "repositories",
  "sessions",
  "settings",
  "source",
];
const HOME_DOCUMENTS = ["borrowed.json", "flags.json", "off.json"];
const HOME_ENTRIES = [
  ...HOME_FOLDERS,
  ...HOME_DOCUMENTS.flatMap((name) => [name, `${name}.lock`, `${name}.belay-tmp`]),
];

/** What goes from one store. */
export interface Purge {
  root: string;
  /** Files, and folders with all that they hold. */
  own: string[];
  /** What stays, as Belay did not write it or git tracks it. */
  kept: string[];
}

/** The project store of each recorded session, then the home store that records them. */
export async function planPurges(env: Env): Promise<Purge[]> {
  const purges: Purge[] = [];
  for (const folder of launchFolders(env)) purges.push(await projectPurge(folder, env));
  purges.push(homePurge(env));
  return purges.filter(({ own }) => own.length > 0);
}

export function purgeStore({ root, own, kept }: Purge): void {
  own.forEach(removeIfPresent);
  const above = own.flatMap((path) => ancestors(dirname(path))).filter((folder) => isInside(root, folder));
  // With nothing to keep, the folders that never got a file go too.
  const unused = kept.length ? [] : contentsOf(root).folders;
  removeIfEmpty([...new Set([...above, ...unused])]);
}

function launchFolders(env: Env): Set<string> {
  const sessions = join(stateFolder(env), "sessions");
  const folders = entriesOf(sessions).flatMap(({ name }) => {
    const record = parseJsonLine(readText(`${sessions}/${name}/session.json`) ?? "");
    const folder = textAt(record, "launchFolder");
    return folder?.startsWith("/") ? [folder] : [];
  });
  return new Set(folders);
}

function homePurge(env: Env): Purge {
  const root = stateFolder(env);
  const names = entriesOf(root).map(({ name }) => name);
  const own = names.filter((name) => HOME_ENTRIES.includes(name));
  const kept = names.filter((name) => !HOME_ENTRIES.includes(name));
  return { root, own: own.map((name) => `${root}/${name}`), kept: kept.map((name) => `${root}/${name}`) };
}

async function projectPurge(launchFolder: string, env: Env): Promise<Purge> {
  const root = `${launchFolder}/${PROJECT_STORE}`;
  const written = ownFiles(root);
  if (!written.length) return { root, own: [], kept: [] };
  const tracked = await trackedFiles(root, env);
  const own = new Set(written.filter((path) => !tracked.has(path)));
  const kept = contentsOf(root).files.filter((path) => !own.has(path));
  // Many tools write the same `.gitignore`, so it stays for as long as it hides a file that is not Belay's.
  if (kept.some((path) => !tracked.has(path))) own.delete(`${root}/.gitignore`);
  return { root, own: [...own], kept };
}

async function trackedFiles(folder: string, env: Env): Promise<Set<string>> {
  if (!findRepository(folder)) return new Set();
  try {
    const listing = await askGit(folder, ["ls-files", "-z"], env);
    return new Set(listing.split("\0").map((name) => `${folder}/${name}`));
  } catch (cause) {
    if (!(cause instanceof GitError)) throw cause;
    const advice = "Mend that, or remove the folder yourself, and try again.";
    throw new BelayError(
      `Nothing was changed, as it is unknown what git tracks in ${folder}: ${cause.message}\n${advice}`,
    );
  }
}

/** All that lies below `root`. A link counts as a file. */
function contentsOf(root: string): { files: string[]; folders: string[] } {
  const contents = { files: [] as string[], folders: [] as string[] };
  const visit = (folder: string) => {
    for (const { name, isDirectory } of entriesOf(folder)) {
      const path = `${folder}/${name}`;
      (isDirectory ? contents.folders : contents.files).push(path);
      if (isDirectory) visit(path);
    }
  };
  visit(root);
  return contents;
}
