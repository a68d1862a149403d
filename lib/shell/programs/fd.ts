/** `fd` is judged without walking the tree: it finds either everything in a folder, or something in there. */
import { childOf } from "../spelled_paths.ts";
import { printStandIns, someIn } from "./printers.ts";
import { Options } from "../options.ts";
import type { Process } from "./process.ts";
import { filledIn } from "./xargs.ts";

const FILTERS = "e extension t type E exclude S size o owner min-depth exact-depth changed-within changed-before and";
const VALUED = `${FILTERS} d max-depth j threads c color search-path max-results ignore-file path-separator batch-size`;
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
