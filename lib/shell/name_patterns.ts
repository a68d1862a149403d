import { ancestors } from "../base/folders.ts";
import { Budget } from "./interpreter/budget.ts";
import { matcher } from "./interpreter/pattern.ts";

/** A test of whether a relative path, or a folder above it, is named by one of the patterns of an `--exclude`. */
export function namePatterns(patterns: string[]): (name: string) => boolean {
  const globs = patterns.map((pattern) => `*/${pattern.replace(/^(?:\.?\/|\*+\/(?=.))|\/$/g, "")}`);
  return (name) => {
    // It is asked about any number of files after the analysis has ended, so each gets a budget of its own.
    const budget = new Budget(name.length);
    return globs.some((glob) => ancestors(`/${name}`).some(matcher(glob, budget)));
  };
}

/** For `zip` and `unzip`, every word after `-x` is a pattern to leave out. */
export function zipExclusions<Word>(args: readonly Word[]): Word[] {
  const option = args.findIndex((arg) => arg === "-x");
  return option < 0 ? [] : args.slice(option + 1);
}
