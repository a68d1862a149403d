/**
 * The globs that users write in settings and rules, matched as the shell's own patterns are. Glob libraries make
 * regular expressions, which can take exponential time. A backslash is a letter here, as it is in a file's name.
 */
import { BelayError } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { expandBraces } from "./interpreter/braces.ts";
import { Budget } from "./interpreter/budget.ts";
import { matcher, matchesSequence, unescaped } from "./interpreter/pattern.ts";

export interface PathGlobOptions {
  /** It is enough that the pattern's fixed start lies below the path. */
  orBelow?: boolean;
  /** `@(a|b)` and its kin are groups, as in Bash. Otherwise parentheses are letters. */
  groups?: boolean;
}

/** Whether a word fits a glob with `*`, `?`, `[a-z]` and `{a,b}`. Throws if the glob takes too much work. */
export function matchesWord(glob: string, word: string): boolean {
  const budget = budgetFor(glob, word);
  return alternatives(glob, false, budget).some((pattern) => matcher(pattern, budget)(word));
}

/** Whether a path, or a folder above it, fits a glob in which `**` also stands for any number of folders. */
export function matchesPath(glob: string, path: string, { orBelow, groups = false }: PathGlobOptions = {}): boolean {
  const budget = budgetFor(glob, path);
  const names = namesOf(path);
  const fitsName = (part: string, name: string) => matcher(part, budget)(name);
  return alternatives(glob, groups, budget).some((pattern) => {
    const parts = namesOf(pattern);
    const startsAlike = parts.slice(0, names.length).every((part, at) => unescaped(part) === names[at]);
    if (orBelow && startsAlike) return parts[names.length] !== "**";
    return matchesSequence([...parts, "**"], names, "**", fitsName, budget);
  });
}

function alternatives(glob: string, hasGroups: boolean, budget: Budget): string[] {
  const letters = hasGroups ? /\\/g : /[\\()]/g;
  return expandBraces(glob.replace(letters, "\\$&"), budget);
}

function budgetFor(glob: string, text: string): Budget {
  return new Budget(text.length, () => new BelayError(`The pattern ${quoted(glob, 80)} takes too long to match.`));
}

function namesOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}
