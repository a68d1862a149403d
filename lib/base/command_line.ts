import { shellWord } from "./text.ts";

/** The words after `--` as a line for `sh`. A single word is a line already, as in `-- "make && make test"`. */
export function commandLine(words: readonly string[]): string {
  return words.length === 1 ? words.join("") : words.map(shellWord).join(" ");
}
