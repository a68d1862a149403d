/** Programs whose output follows from their arguments or input, so that it can name a file further on. */
import { expandGlob } from "../interpreter/globs.ts";
import { escaped } from "../interpreter/pattern.ts";
import { testWords } from "../interpreter/tests.ts";
import { isKnown, UNKNOWN } from "../interpreter/unknown.ts";
import { assign, textOf } from "../interpreter/variables.ts";
import { nameOf } from "../links.ts";
import { READERS } from "../readers.ts";
import { formatted, withEscapes } from "./printf.ts";
import type { Model, Process } from "./process.ts";

export const PRINTERS: Record<string, Model> = {
  ...Object.fromEntries([...READERS.keys()].map((name) => [name, reader])),
  echo,
  printf,
  ls,
  true: (process) => process.print(""),
  false: (process) => (process.print(""), "unlikely"),
  test: (process) => (process.print(""), testWords(process.args, process.frame)),
  "[": (process) => (process.print(""), testWords(process.args.slice(0, -1), process.frame)),
  pwd: (process) => printLines(process, [process.args.includes("-P") ? resolved(process, ".") : process.launch.cwd]),
  whoami: (process) => printLines(process, [textOf("USER", process.frame)]),
  printenv: (process) => printLines(process, [textOf(process.args[0] ?? UNKNOWN, process.frame)]),
  dirname: (process) => printLines(process, process.options().operands.map(folderPart)),
  basename,
  realpath: printResolved,
  readlink: (process) => process.options().has("f e m canonicalize") ? printResolved(process) : undefined,
  /** The format stands for the date: whatever the day, a file named by it lands in the same folder. */
  date(process) {
    const format = process.args.find((arg) => arg.startsWith("+"));
    process.frame.analysis.guessing = true;
    if (format) printLines(process, [format.slice(1)]);
  },
  tr(process) {
    const [from = "", to = "", ...rest] = process.args.map(withEscapes);
    if (from.length === 1 && to.length === 1 && rest.length === 0) process.print(process.input.replaceAll(from, to));
  },
};

export function printLines(process: Process, lines: string[], end = "\n"): void {
  process.print(lines.map((line) => line + end).join(""));
}

function reader(process: Process): void {
  const program = nameOf(process.name);
  const options = process.options({ valued: READERS.get(program) });
  const text = (options.operands.length ? options.operands : ["-"]).map((path) => process.read(path)).join("");
  if (program === "cat" && options.given.length === 0) process.print(text);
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
  if (options.has("d")) return printLines(process, [folder, ...others]);
  if (others.length || !process.disk.isFolder(process.absolute(folder))) return;
  const patterns = options.has("a A") ? ["*", ".*"] : ["*"];
  printLines(
    process,
    patterns.flatMap((all) => expandGlob(`${escaped(folder)}/${all}`, launch.cwd, frame)).map(nameOf),
  );
}

function folderPart(path: string): string {
  if (!isKnown(nameOf(path))) return UNKNOWN;
  const above = path.slice(0, path.lastIndexOf(nameOf(path) || path));
  return above.replace(/(?<!\/)\/+$/, "") || (path.startsWith("/") ? "/" : ".");
}

function basename(process: Process): void {
  const options = process.options({ ordered: true });
  const [path = "", suffix = ""] = options.operands;
  const name = isKnown(nameOf(path)) ? nameOf(path) : UNKNOWN;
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
