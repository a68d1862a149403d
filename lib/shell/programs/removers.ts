import { expandGlob } from "../interpreter/globs.ts";
import type { DeleteOptions } from "../interpreter/recorder.ts";
import type { Model, Process } from "./process.ts";

export const REMOVERS: Record<string, Model> = {
  rm,
  srm: rm,
  unlink: remover({ recursive: false }),
  rmdir: remover({ recursive: false }),
  trash: remover({ recursive: true, survives: true }),
  "trash-put": remover({ recursive: true, survives: true }),
  rimraf,
  "del-cli": rimraf,
  gio(process) {
    const [verb, ...paths] = process.options().operands;
    if (verb === "trash" || verb === "remove") {
      for (const path of paths) process.delete(path, { recursive: verb === "trash", survives: verb === "trash" });
    }
  },
  shred(process) {
    const options = process.options({ valued: "n s iterations size random-source" });
    for (const path of options.operands) {
      process.write(path);
      if (options.has("u remove")) process.delete(path);
    }
  },
};

function rm(process: Process): void {
  const options = process.options();
  if (options.has("help version")) return;
  // Any start of a long option's name will do.
  const recursive = options.given.some(({ name }) => name === "R" || (name && "recursive".startsWith(name)));
  for (const path of options.operands) process.delete(path, { recursive });
}

function remover(kind: DeleteOptions): Model {
  return (process) => process.options().operands.forEach((path) => process.delete(path, kind));
}

/** It expands quoted patterns itself. */
function rimraf(process: Process): void {
  for (const pattern of process.options().operands) {
    for (const path of expandGlob(pattern, process.launch.cwd, process.frame)) {
      process.delete(path, { recursive: true });
    }
  }
}
