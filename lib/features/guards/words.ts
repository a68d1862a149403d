import { shellWord } from "../../base/text.ts";
import type { Run } from "../../shell/effects.ts";
import type { Argument } from "../../shell/options.ts";

export function isKnown(word: Argument): word is string {
  return word !== undefined;
}

/** Words as a shell would be given them again. */
export function shellLine(words: readonly Argument[]): string {
  return words.map((word) => word === undefined ? '"$unknown"' : shellWord(word)).join(" ");
}

export function commandOf({ program, args }: Run): string {
  return shellLine([program, ...args]);
}
