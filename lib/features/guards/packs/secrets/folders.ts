/** The files that a program takes along when it is given a folder. */
import { dirname } from "@std/path/posix";
import { infoOf, namesIn, orNothing } from "../../../../base/disk.ts";
import { readText } from "../../../../base/files.ts";
import { isToolOutput } from "../../../../checkpoint/rebuilt.ts";
import type { Run } from "../../../../shell/effects.ts";
import { namePatterns, zipExclusions } from "../../../../shell/name_patterns.ts";
import { Options } from "../../../../shell/options.ts";
import { hasOption } from "../../command_table.ts";
import { isKnown } from "../../words.ts";
import { localPaths } from "./operands.ts";

const MOST_ENTRIES = 20_000;
/** These leave a folder out unless they are told to go into it. */
const NEEDS_OPTION = /^(?:cp|scp|rsync|zip)$/;

/** The files in those of `paths` that are folders, nearest first, less what the run's options leave out. */
export function filesInFolders(run: Run, paths: string[]): string[] {
  const options = new Options(run.args, { valued: "exclude exclude-from include filter files-from" });
  if (NEEDS_OPTION.test(run.program) && !options.has("r R a recursive archive recurse-paths")) return [];
  if (run.program === "rsync" && options.has("n f F")) return [];
  // What these pick cannot be told here.
  if (hasOption(run.args, "--files-from|--filter|--exclude-vcs-ignores")) return [];
  if (run.program === "tar" && options.has("X")) return [];
  const isExcluded = namePatterns(exclusionsOf(run, options));
  const isIncluded = namePatterns(options.values("include").filter((pattern) => !pattern.endsWith("/")));
  const takesOnlyIncluded = run.program === "rclone" && options.has("include");
  const isLeftOut = (name: string) => !isIncluded(name) && (takesOnlyIncluded || isExcluded(name));
  return paths.flatMap((folder) => {
    // A pattern may start with the folder's own name.
    return filesIn(folder).filter((file) => !isLeftOut(file.slice(dirname(folder).length + 1)));
  });
}

function exclusionsOf(run: Run, options: Options<Run["args"][number]>): string[] {
  const lists = localPaths(run, options.values("exclude-from")).map((file) => orNothing(() => readText(file)) ?? "*");
  const trailing = run.program === "zip" ? zipExclusions(run.args) : [];
  const listed = lists.flatMap((text) => text.split(/\r?\n/));
  return [...options.values("exclude"), ...trailing.filter(isKnown), ...listed].filter(Boolean);
}

function filesIn(top: string): string[] {
  const folders = infoOf(top)?.isDirectory ? [top] : [];
  const files: string[] = [];
  for (const folder of folders) {
    if (folders.length + files.length > MOST_ENTRIES) break;
    for (const name of namesIn(folder) ?? []) {
      const path = `${folder}/${name}`;
      const info = infoOf(path);
      if (info?.isFile && info.size > 0) files.push(path);
      if (info?.isDirectory && name !== ".git" && !isToolOutput(`${name}/`)) folders.push(path);
    }
  }
  return files;
}
