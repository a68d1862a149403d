/** `fd` is judged without walking the tree: it finds either everything in a folder, or something in there. */
import { basename } from "@std/path/posix";
import { repositoryAt } from "../../base/disk.ts";
import { childOf } from "../spelled_paths.ts";
import { printStandIns, someIn } from "./printers.ts";
import { Options } from "../options.ts";
import type { Process } from "./process.ts";
import { filledIn } from "./xargs.ts";

const FILTERS = "e extension t type E exclude S size o owner min-depth exact-depth changed-within changed-before and";
const VALUED = `${FILTERS} d max-depth j threads c color search-path max-results ignore-file path-separator batch-size`;
const PLAIN_OPTIONS = /^(?:[eHIu0a]|extension|hidden|no-ignore|unrestricted|print0|absolute-path)$/;
const EXECUTES = /^(?:-[HIuaLpsigF]*[xX]|--exec(?:-batch)?)$/;

export function fd(process: Process): void {
  const { args } = process;
  const cut = args.findIndex((arg) => EXECUTES.test(arg));
  const end = cut < 0 || !args.includes(";", cut) ? args.length : args.indexOf(";", cut);
  const options = new Options(cut < 0 ? args : [...args.slice(0, cut), ...args.slice(end + 1)], { valued: VALUED });
  const [pattern = "", ...operands] = options.operands;
  const named = [...operands, ...options.values("search-path")];
  const starts = named.length ? named : ["."];
  const findsAll = /^\.?\*?$/.test(pattern) && !options.has(`${FILTERS} max-results`);
  const found = starts.map((start) => findsAll ? childOf(start, "*") : someIn(start));
  const { analysis, conditions } = process.frame;
  for (const start of findsAll ? starts : []) {
    analysis.recorder.list(process.absolute(start), [process.absolute(childOf(start, "*"))], {
      conditions,
      deep: true,
    });
  }
  if (!findsAll) { for (const start of starts) noteSearch(process, start, pattern, options); }
  if (cut < 0) return printStandIns(process, found, options.has("0 print0") ? "\0" : "\n");
  // What was found only stands for the real entries, so nothing is proved by comparing it.
  analysis.guessing = true;
  const command = args.slice(cut + 1, end);
  const template = command.some((word) => /\{[/.]*\}/.test(word)) ? command : [...command, "{}"];
  for (const path of found) {
    // The other placeholders are parts of a path, and so name something else in there.
    const partsFilled = template.map((word) => word.replace(/\{[/.]+\}/g, () => someIn(".")));
    process.spawn(partsFilled.map((word) => filledIn(process, word, "{}", path)));
  }
}

/** Says which files a search by ending or by a plain word finds. In a repository fd skips what is ignored. */
function noteSearch(process: Process, start: string, pattern: string, options: Options): void {
  const isPlain = options.given.every(({ name }) => PLAIN_OPTIONS.test(name)) && /^[\w.-]*$/.test(pattern);
  if (!isPlain || !process.disk.isFolder(process.absolute(start))) return;
  const folder = process.disk.destination(process.absolute(start));
  if (repositoryAt(folder) && !options.has("I u no-ignore unrestricted")) return;
  const endings = options.values("e extension");
  const word = pattern === "." ? "" : pattern.toLowerCase();
  function reaches(file: string): boolean {
    const name = basename(file).toLowerCase();
    if (file.slice(folder.length).includes("/.") && !options.has("H u hidden unrestricted")) return false;
    return name.includes(word) && (endings.length === 0 || endings.some((ending) => name.endsWith(`.${ending}`)));
  }
  process.frame.analysis.recorder.standFor([someIn(folder)], { folder, reaches });
}
