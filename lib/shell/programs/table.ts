import { ARCHIVERS } from "./archivers.ts";
import { BUILTINS } from "./builtins.ts";
import { COPIERS } from "./copiers.ts";
import { EDITORS } from "./editors.ts";
import { fd } from "./fd.ts";
import { find } from "./find.ts";
import { git } from "./git.ts";
import { PRINTERS } from "./printers.ts";
import type { Model } from "./process.ts";
import { REMOTE_RUNNERS } from "./remote.ts";
import { REMOVERS } from "./removers.ts";
import { INTERPRETERS } from "./scripts.ts";
import { WRAPPERS } from "./wrappers.ts";
import { WRITERS } from "./writers.ts";
import { REPEATERS } from "./xargs.ts";

/** Other names of the same program: GNU's on a Mac, the kinds of awk, and those with a version. */
const ALIAS =
  /^(?:g(rm|rmdir|unlink|shred|cp|mv|ln|mkdir|touch|truncate|tee|dd|sed|sort|patch|tar|find|xargs|env|nice|nohup|stdbuf|time|timeout|install)|[gmn](awk)|(python|perl|ruby|php|lua)[\d.]+)$/;

const TABLES = [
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
  REMOTE_RUNNERS,
];

/** What a program does to files, if we know. */
export function modelOf(program: string): Model | undefined {
  const name = program.replace(ALIAS, "$1$2$3");
  const table: Record<string, Model> | undefined = TABLES.find((models) => Object.hasOwn(models, name));
  return table?.[name];
}

export function builtinOf(name: string): Model | undefined {
  return Object.hasOwn(BUILTINS, name) ? BUILTINS[name] : undefined;
}
