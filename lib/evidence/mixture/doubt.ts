/** Whether a result in a copy may be the copy's fault. Such a result counts only once a control run has cleared it. */
import { basename, dirname, extname } from "@std/path/posix";
import type { CommandResult } from "../receipts.ts";
import { failuresOf, newFailures } from "../results/failures.ts";
import type { MixedTree } from "./mixed_tree.ts";

/** How tools say that something around the code is missing. */
const MISSING =
  /ENOENT|EACCES|EROFS|EADDRINUSE|ECONNREFUSED|connection ?refused|no such file|FileNotFound|not found|cannot find (?:module|package)|no module named|(?:could not|failed to|unable to|cannot) (?:resolve|open|load|read|connect)|not a git repository|permission denied|read-only file system|no space left/i;

/** How tools say that the code itself is wrong, or lacks something that a test uses. */
const CODE_IS_WRONG =
  /assert|expected|^FAIL|is not a function|does not provide an export|cannot import name|has no attribute|undefined: |error\[E0(?:4[0-3]\d|599|061|308)\]|error TS2(?:305|339|554)/im;

/** A shell's codes for a command that it cannot run, and those of signals. */
const FIRST_ABNORMAL_EXIT = 126;

/** Whether a failure says that the code is wrong, and nothing says otherwise. */
export function isPlainFailure(result: CommandResult, mixed: MixedTree): boolean {
  if (result.exitCode >= FIRST_ABNORMAL_EXIT) return false;
  const failed = result.tests?.failed ?? [];
  const ranAndFailed = failed.some(({ unloaded }) => !unloaded);
  const messages = failed.map(({ message }) => message);
  const output = [...messages, result.tail].join("\n");
  const complaints = output.split("\n").filter((line) => MISSING.test(line));
  const removed = [...mixed.swapped.filter((path) => !mixed.files.has(path)), ...mixed.withoutIgnored].map(nameOf);
  const isExpected = (line: string) => line.split(/[^\w-]+/).some((word) => removed.includes(word));
  // Node repeats the error's code on a line of its own.
  const unexplained = complaints.filter((line) => !isExpected(line) && !/^\W*code: /.test(line));
  if (unexplained.length > 0) return false;
  return ranAndFailed || complaints.some(isExpected) || CODE_IS_WRONG.test(output);
}

/** `present` is the check's result in the real tree. */
export function isInDoubt(result: CommandResult, mixed: MixedTree, present: CommandResult | undefined): boolean {
  if (failuresOf(result).length > 0) return !isPlainFailure(result, mixed);
  return passedCount(result) === 0 && passedCount(present) > 0;
}

/** Whether a copy of the present tree did as well as the tree itself. Without a result of that, it must pass. */
export function isFaithful(control: CommandResult, present: CommandResult | undefined): boolean {
  if (!present) return failuresOf(control).length === 0;
  const failsAlike = control.exitCode === present.exitCode && newFailures(control, present).length === 0;
  return failsAlike && passedCount(control) >= passedCount(present);
}

function passedCount(result: CommandResult | undefined): number {
  return result?.tests?.passed.length ?? 0;
}

/** The word by which code imports a file. */
function nameOf(path: string): string {
  const name = basename(path, extname(path)).replace(/^\./, "");
  return ["index", "__init__", "mod"].includes(name) ? basename(dirname(path)) : name;
}
