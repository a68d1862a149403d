/** Finds out, before anything is changed, which files the installer could not replace or remove. */
import { dirname, join } from "@std/path/posix";
import { BelayError, errorCode, isWriteDenied } from "../../lib/base/errors.ts";
import { ifPresent, statOf } from "../../lib/base/files.ts";
import { ancestors } from "../../lib/base/folders.ts";
import { bullets, lines } from "../../lib/base/text.ts";
import { linkTarget } from "../../lib/harness/config/file.ts";

/** The name is fixed, so that the next run removes what a killed one left. */
const PROBE = ".belay-probe";

/** What an installation or a removal is about to write. */
export interface Writes {
  /** Links are followed, and a file that is marked read-only is respected. */
  configs: string[];
  /** Folders in which Belay makes or removes entries of its own. */
  folders: string[];
}

/** One sentence for each file or folder that is in the way. */
export function writeProblems({ configs, folders }: Writes): string[] {
  const problems = [...configs.map(configProblem), ...folders.map(folderProblem)];
  return [...new Set(problems)].filter((problem) => problem !== undefined);
}

export function assertWritable(writes: Writes, advice: string): void {
  const problems = writeProblems(writes);
  if (!problems.length) return;
  throw new BelayError(
    lines("Nothing was changed, as Belay cannot write everywhere it must:", bullets(problems), advice),
  );
}

function configProblem(path: string): string | undefined {
  const target = linkTarget(path);
  const problem = fileProblem(target) ?? folderProblem(dirname(target));
  return problem && target !== path ? `${path} is a link, and ${problem}` : problem;
}

function fileProblem(path: string): string | undefined {
  const info = statOf(path);
  if (!info) return undefined;
  const isMarkedReadOnly = (info.mode! & 0o222) === 0;
  if (isMarkedReadOnly || isDenied(() => Deno.openSync(path, { write: true }).close())) return `${path} is read-only`;
  // Only root can give the new file to the owner of the old one.
  const canKeepOwner = Deno.uid() === 0 || Deno.uid() === info.uid;
  return canKeepOwner ? undefined : `${path} belongs to another user`;
}

/** Only a real write tells, as modes say nothing of mounts, access lists and sandboxes. */
function folderProblem(wanted: string): string | undefined {
  const folder = ancestors(wanted).find((path) => statOf(path))!;
  if (!statOf(folder)?.isDirectory) return `${folder} is not a folder`;
  return isDenied(() => probe(join(folder, PROBE))) ? `the folder ${folder} is read-only` : undefined;
}

function probe(path: string): void {
  try {
    Deno.openSync(path, { write: true, createNew: true }).close();
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
  ifPresent(() => Deno.removeSync(path));
}

function isDenied(write: () => void): boolean {
  try {
    write();
    return false;
  } catch (error) {
    if (isWriteDenied(error)) return true;
    throw error;
  }
}
