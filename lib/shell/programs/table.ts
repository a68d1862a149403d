import { plainName } from "./aliases.ts";
import { ARCHIVERS } from "./archivers.ts";
import { BUILTINS } from "./builtins.ts";
import { COPIERS } from "./copiers.ts";
import { EDITORS } from "./editors.ts";
import { fd } from "./fd.ts";
import { find } from "./find.ts";
import { git } from "./git.ts";
import { PRINTERS } from "./printers.ts";
import type { Model } from "./process.ts";
import { REMOVERS } from "./removers.ts";
import { INTERPRETERS } from "./scripts.ts";
import { WRAPPERS } from "./wrappers.ts";
import { WRITERS } from "./writers.ts";
import { REPEATERS } from "./xargs.ts";

export const TABLES = [
  { fd, fdfind: fd, find, git },
  PRINTERS,
  REMOVERS,
  COPIERS,
  WRITERS,
  EDITORS,
  ARCHIVERS,
  INTERPRETERS,
  WRAPPERS,
  REPEATERS,
];

/** What a program does to files, if we know. */
export function modelOf(program: string): Model | undefined {
  const name = plainName(program);
  const table: Record<string, Model> | undefined = TABLES.find((models) => Object.hasOwn(models, name));
  return table?.[name];
}

export function builtinOf(name: string): Model | undefined {
  return Object.hasOwn(BUILTINS, name) ? BUILTINS[name] : undefined;
}
