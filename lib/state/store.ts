import { resolve } from "@std/path/posix";
import { type Env, stateFolder } from "../base/env.ts";
import { BelayError, messageOf } from "../base/errors.ts";
import { lstatOf } from "../base/files.ts";
import { ancestors, isInside } from "../base/folders.ts";
import { migratedPath, migrateStore } from "./migration.ts";

/** State that cannot be read or written. It is never taken for "nothing stored". */
export class StateError extends BelayError {
  override name = "StateError";
}

/** A folder of Belay's own. Names are relative to it and use `/`. */
export interface Store {
  root: string;
  /** The path of an entry, for reading. */
  path(name: string): string;
  /** The path of a folder, which is made if need be. */
  makeFolder(name: string): string;
}

interface Entry {
  store: Store;
  name: string;
}

export function storeFailure(action: "read" | "write", { store, name }: Entry, cause: unknown): Error {
  if (cause instanceof BelayError) return cause;
  return new StateError(`Cannot ${action} ${store.root}/${name}: ${messageOf(cause)}`, { cause });
}

export function attempt<R>(action: "read" | "write", entry: Entry, operation: () => R): R {
  try {
    return operation();
  } catch (error) {
    throw storeFailure(action, entry, error);
  }
}

export const PROJECT_STORE = ".belay";

/** The text of the `.gitignore` in it. */
export const IGNORE_ALL = "*\n";

/** The store that only hooks and the user write. */
export function homeStore(env: Env): Store {
  const root = stateFolder(env);
  const path = (name: string) => resolve("/", `${root}/${name}`);
  return { root, path, makeFolder: (name) => makePrivateFolder(path(name)) };
}

/** The store that the agent's commands can write too. A clone can bring anything in it, so no link is followed. */
export function projectStore(launchFolder: string): Store {
  const root = resolve(launchFolder, PROJECT_STORE);
  const path = (name: string) => migratedPath(root, checkedPath(root, resolve("/", `${root}/${name}`)));
  return { root, path, makeFolder: (name) => makeProjectFolder(launchFolder, path, name) };
}

/** Migrating lists the folder of every session, which is too slow to repeat for each write of one process. */
const migratedStores = new Set<string>();

function makeProjectFolder(launchFolder: string, path: Store["path"], name: string): string {
  // A launch folder that was deleted must not come back as a side effect.
  if (!lstatOf(launchFolder)) throw new StateError(`The folder ${launchFolder} no longer exists.`);
  const folder = makePrivateFolder(path(name));
  const ignore = path(".gitignore");
  if (!lstatOf(ignore)?.size) Deno.writeTextFileSync(ignore, IGNORE_ALL);
  // Belay writes before it runs a check, so no check meets a file under an old name.
  const root = path(".");
  if (!migratedStores.has(root)) migrateStore(root);
  migratedStores.add(root);
  return folder;
}

function makePrivateFolder(path: string): string {
  Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

function checkedPath(root: string, path: string): string {
  if (!isInside(root, path)) throw new StateError(`${path} lies outside ${root}.`);
  for (const current of ancestors(path).filter((step) => isInside(root, step)).reverse()) {
    const info = lstatOf(current);
    if (!info) break;
    if (info.isSymlink) throw new StateError(`${current} is a symbolic link, which Belay does not follow. Remove it.`);
    if (!info.isFile && !info.isDirectory) throw new StateError(`${current} is no file or folder. Remove it.`);
  }
  return path;
}
