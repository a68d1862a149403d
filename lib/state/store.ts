import { join } from "pathe";
import { type Env, stateFolder } from "../base/env.ts";
import { BelayError } from "../base/errors.ts";
import { lstatOf } from "../base/files.ts";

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

export const PROJECT_STORE = ".belay";

/** The store that only hooks and the user write. */
export function homeStore(env: Env): Store {
  const root = stateFolder(env);
  const path = (name: string) => join(root, name);
  return { root, path, makeFolder: (name) => makePrivateFolder(path(name)) };
}

/** The store that the agent's commands can write too. A clone can bring anything in it, so no link is followed. */
export function projectStore(launchFolder: string): Store {
  const root = join(launchFolder, PROJECT_STORE);
  const path = (name: string) => checkedPath(launchFolder, join(PROJECT_STORE, name));
  return {
    root,
    path,
    makeFolder(name) {
      // A launch folder that was deleted must not come back as a side effect.
      if (!lstatOf(launchFolder)) throw new StateError(`The folder ${launchFolder} no longer exists.`);
      const folder = makePrivateFolder(path(name));
      const ignore = path(".gitignore");
      if (!lstatOf(ignore)?.size) Deno.writeTextFileSync(ignore, "*\n");
      return folder;
    },
  };
}

function makePrivateFolder(path: string): string {
  Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

function checkedPath(base: string, name: string): string {
  const parts = name.split("/");
  if (parts[0] !== PROJECT_STORE) throw new StateError(`${name} lies outside ${join(base, PROJECT_STORE)}.`);
  let current = base;
  for (const part of parts) {
    current = `${current}/${part}`;
    const info = lstatOf(current);
    if (!info) break;
    if (info.isSymlink) throw new StateError(`${current} is a symbolic link, which Belay does not follow. Remove it.`);
    if (!info.isFile && !info.isDirectory) throw new StateError(`${current} is no file or folder. Remove it.`);
  }
  return join(base, name);
}
