/** Programs whose output follows from their arguments or input, so that it can name a file further on. */
import { basename } from "@std/path/posix";
import type { ExitOutcome } from "../interpreter/frame.ts";
import { expandGlob } from "../interpreter/globs.ts";
import { escaped } from "../interpreter/pattern.ts";
import { testWords } from "../interpreter/tests.ts";
import { isKnown, SOME_NAMES, SOME_NUMBER, UNKNOWN } from "../interpreter/unknown.ts";
import { assign, textOf } from "../interpreter/variables.ts";
import type { Options } from "../options.ts";
import { childOf } from "../spelled_paths.ts";
import { formatted, withEscapes } from "./printf.ts";
import type { Model, Process } from "./process.ts";

/** A pattern without repetition. A star at its start is a plain one, as in the output of `git branch`. */
const PLAIN_NAME = /^(?=.)\^?\*?(?:[\w./ -]|\\[.*])*\$?$/;

export const PRINTERS: Record<string, Model> = {
  cat: (process) => showFiles(process),
  head: (process) => showFiles(process, "n c lines bytes"),
  tail: (process) => showFiles(process, "n c s lines bytes pid"),
  nl: (process) => showFiles(process, "b d f h i l n s v w"),
  bat: (process) => showFiles(process, "l r language line-range style"),
  less: (process) => showFiles(process),
  more: (process) => showFiles(process),
  echo,
  printf,
  ls,
  grep: (process) => searcher(process, process.options().has("r R recursive")),
  egrep: (process) => searcher(process, process.options().has("r R recursive")),
  rg: (process) => searcher(process, true),
  which: (process) => printStandIns(process, process.options().operands),
  seq: (process) => printStandIns(process, [SOME_NUMBER]),
  true: (process) => process.print(""),
  false(process) {
    process.print("");
    return "unlikely";
  },
  test: (process) => test(process, process.args),
  "[": (process) => test(process, process.args.slice(0, -1)),
  pwd: (process) => printLines(process, [process.args.includes("-P") ? resolved(process, ".") : process.launch.cwd]),
  whoami: (process) => printLines(process, [textOf("USER", process.frame)]),
  printenv: (process) => printLines(process, [textOf(process.args[0] ?? UNKNOWN, process.frame)]),
  dirname: (process) => printLines(process, process.options().operands.map(folderPart)),
  basename: printBasename,
  realpath: printResolved,
  readlink: (process) => process.options().has("f e m canonicalize") ? printResolved(process) : undefined,
  /** The format stands for the date: whatever the day, a file named by it lands in the same folder. */
  date(process) {
    const format = process.args.find((arg) => arg.startsWith("+"));
    if (format) printStandIns(process, [format.slice(1)]);
  },
  tr(process) {
    const [from = "", to = "", ...rest] = process.args.map(withEscapes);
    if (from.length === 1 && to.length === 1 && rest.length === 0) process.print(process.input.replaceAll(from, to));
  },
};

export function printLines(process: Process, lines: string[], end = "\n"): void {
  process.print(lines.map((line) => line + end).join(""));
}

/** Prints lines that name the same kind of file as the real ones would, but prove nothing in a comparison. */
export function printStandIns(process: Process, lines: string[], end?: string): void {
  if (process.frame.output) process.frame.analysis.guessing = true;
  printLines(process, lines, end);
}

/** Stands for some of the files in a folder, but not all. */
export function someIn(folder: string): string {
  return childOf(folder, SOME_NAMES);
}

/** `grep -l` prints some of the files that it is given. */
function searcher(process: Process, recursive: boolean): void {
  const options = process.options({ valued: "e f g t m A B C regexp file glob type include exclude exclude-dir" });
  const onlyFilters = options.given.every(({ name }) => /^[vEew]$/.test(name));
  if (onlyFilters && options.operands.length === (options.has("e") ? 0 : 1)) return printFiltered(process, options);
  if (!process.frame.output || !options.has("l files-with-matches")) return;
  const paths = options.operands.slice(options.has("e f regexp file") ? 0 : 1);
  const found = (paths.length ? paths : ["."]).map((path) => {
    const isFile = process.disk.exists(process.absolute(path)) && !process.disk.isFolder(process.absolute(path));
    return recursive && !isFile ? someIn(path) : path;
  });
  printStandIns(process, found, options.has("Z 0 null") ? "\0" : "\n");
}

/** `grep name` passes on the lines of a listing that have that name, and `grep -v name` the others. */
function printFiltered(process: Process, options: Options): void {
  const isExtended = options.has("E") || basename(process.name) !== "grep";
  const names = [...options.values("e"), ...options.operands]
    .flatMap((pattern) => isExtended ? pattern.replace(/^\((.*)\)$/, "$1").split("|") : pattern.split("\\|"));
  if (!names.every((name) => PLAIN_NAME.test(name)) || !isKnown(process.input)) return;
  const isInverted = options.has("v");
  // A pattern stands for files whose names may well match.
  if (!isInverted && /\*(?! )/.test(process.input)) return;
  const anyName = names.map((name) => name.replace(/^(\^?)\*/, "$1\\*")).join("|");
  const pattern = new RegExp(options.has("w") ? `\\b(?:${anyName})\\b` : anyName);
  printStandIns(process, process.input.split("\n").filter((line) => line && pattern.test(line) !== isInverted));
}

function showFiles(process: Process, valued?: string): void {
  const program = basename(process.name);
  const options = process.options({ valued });
  const text = (options.operands.length ? options.operands : ["-"]).map((path) => process.read(path)).join("");
  if (program === "cat" && options.given.length === 0) process.print(text);
}

function test(process: Process, words: string[]): ExitOutcome {
  process.print("");
  return testWords(words, process.frame);
}

function echo(process: Process): void {
  const start = process.args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = process.args.slice(0, start < 0 ? undefined : start).join("");
  const text = start < 0 ? "" : process.args.slice(start).join(" ");
  printLines(process, [flags.includes("e") ? withEscapes(text) : text], flags.includes("n") ? "" : "\n");
}

function printf(process: Process): void {
  const options = process.options({ valued: "v", ordered: true });
  const [format = "", ...values] = options.operands;
  const text = formatted(format, values, process.frame.analysis.budget);
  const variable = options.value("v");
  if (variable) assign(variable, [text], process.frame);
  process.print(variable ? "" : text);
}

function ls(process: Process): void {
  const { frame, launch } = process;
  const options = process.options();
  const [folder = ".", ...others] = options.operands;
  if (!frame.output || options.given.some(({ name }) => !"1aAd".includes(name))) return;
  const isFolder = (path: string) => process.disk.isFolder(process.absolute(path));
  if (options.has("d") || ![folder, ...others].some(isFolder)) return printStandIns(process, [folder, ...others]);
  if (others.length) return;
  const patterns = (options.has("a A") ? ["*", ".*"] : ["*"]).map((all) => `${escaped(folder)}/${all}`);
  printStandIns(
    process,
    patterns.flatMap((pattern) => expandGlob(pattern, launch.cwd, frame)).map((path) => basename(path)),
  );
}

function folderPart(path: string): string {
  if (!isKnown(basename(path))) return UNKNOWN;
  const above = path.slice(0, path.lastIndexOf(basename(path) || path));
  return above.replace(/(?<!\/)\/+$/, "") || (path.startsWith("/") ? "/" : ".");
}

function printBasename(process: Process): void {
  const options = process.options({ ordered: true });
  const [path = "", suffix = ""] = options.operands;
  const name = isKnown(basename(path)) ? basename(path) : UNKNOWN;
  if (options.given.length) return;
  printLines(process, [suffix && name !== suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name]);
}

function printResolved(process: Process): void {
  const options = process.options();
  if (options.has("relative-to relative-base")) return;
  printLines(process, options.operands.map((path) => resolved(process, path)));
}

function resolved(process: Process, path: string): string {
  return isKnown(process.absolute(path)) ? process.disk.destination(process.absolute(path)) : UNKNOWN;
}
