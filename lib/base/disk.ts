/** Looks at paths that a call names. One that is too long, looping or forbidden must not cost a rule its verdict. */
import { findRepository, type Repository } from "./repository.ts";
import { storedPath } from "./spelling.ts";

export function orNothing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const realPathIfThere = (path: string): string | undefined => orNothing(() => storedPath(path));

export const isThere = (path: string | undefined): boolean => Boolean(path && orNothing(() => Deno.lstatSync(path)));

export const repositoryAt = (folder: string): Repository | undefined => orNothing(() => findRepository(folder));

/** A link is not followed. */
export const infoOf = (path: string): Deno.FileInfo | undefined => orNothing(() => Deno.lstatSync(path));

/** `undefined` if the folder cannot be read. */
export const namesIn = (folder: string): string[] | undefined =>
  orNothing(() => [...Deno.readDirSync(folder)].map(({ name }) => name).sort());
