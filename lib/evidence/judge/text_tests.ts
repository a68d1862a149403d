/** New tests that search the source's text. They fail on the old source whether or not the new one works. */
import { basename } from "@std/path/posix";
import { addedLines } from "../findings/line_diff.ts";
import type { ChangedPart } from "../findings/parts.ts";
import { namesIn } from "../findings/renames.ts";
import { newFailures } from "../results/failures.ts";
import type { ResultPair } from "./compare.ts";
import { isWrittenIn } from "./test_names.ts";

/** To read a data file or a template is a fair test of it. */
const PROGRAM = /\.(?:[cm]?[jt]sx?|py|rb|php|go|rs|java|kt|cs|swift|c|cc|cpp)$/;
const READS_FILE = /\b(?:[rR]ead_?(?:[fF]ile|[tT]ext|to_string|String)\w*|open|include_str!|File\.read)\(/;
const READS_DEFINITION = /\bgetsource\(/;
/** A script that is no module is read in order to be run. */
const RUNS_TEXT = /\b(?:eval|exec\w*|spawn\w*|subprocess|Command|compile|runIn\w+|Function|Script|JSDOM)\b/;

/** Whether all that fails only on the old source is new tests that read changed code, and call none of it. */
export function failsOnlyOnText(parts: ChangedPart[], pairs: ResultPair[]): boolean {
  const source = parts.filter(({ role }) => role === "source");
  const added = parts.filter(({ role }) => role === "test")
    .flatMap(({ before, after }) => addedLines(before, after))
    .join("\n");
  const namesProgram = source.some(({ path }) => PROGRAM.test(path) && isReadIn(added, basename(path)));
  if (!(namesProgram || READS_DEFINITION.test(added)) || RUNS_TEXT.test(added)) return false;

  const names = namesIn(source, "after");
  const code = added.replace(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g, "");
  if (code.match(/\w+(?=\()/g)?.some((called) => names.has(called))) return false;
  const failures = pairs.flatMap(({ present, mixed }) => mixed.tests ? newFailures(mixed, present) : []);
  return failures.every(({ id }) => isWrittenIn(added, id));
}

function isReadIn(text: string, file: string): boolean {
  return text.split("\n").some((line) => READS_FILE.test(line) && line.includes(file));
}
