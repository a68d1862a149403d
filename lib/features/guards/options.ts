import { shellWord } from "../../base/text.ts";
import type { Run } from "../../shell/effects.ts";

/** `undefined` stands for a word whose value is unknown. */
export type Word = string | undefined;

export interface Options {
  has(...names: string[]): boolean;
  /** Each value given to an option, in order. */
  values(name: string): Word[];
  /** The words before `--` that are no options. */
  operands: Word[];
  /** The words after `--`, if there is one. */
  rest?: Word[];
}

/**
 * Reads a command line as git does: bundled letters, `--no-` forms, and any unambiguous start of a long name.
 * `known` lists options as `f|force`, `hard` or `s|source=`, where `=` takes a value. Others count as switches.
 */
export function parseOptions(words: readonly Word[], known: string): Options {
  const specs = known.split(" ").map((spec) => {
    const names = spec.replace("=", "").split("|");
    return { letter: names[0], name: names.at(-1) ?? "", takesValue: spec.endsWith("=") };
  });
  const named = (start: string) => {
    const fitting = specs.filter(({ name }) => name.length > 1 && name.startsWith(start));
    return fitting.find(({ name }) => name === start) ?? (fitting.length === 1 ? fitting[0] : undefined);
  };
  const given = new Map<string, Word[]>();
  const add = (name: string, value?: Word) => given.set(name, [...given.get(name)?.slice(-50) ?? [], value]);
  const options: Options = {
    has: (...names) => names.some((name) => given.has(name)),
    values: (name) => given.get(name) ?? [],
    operands: [],
  };
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    if (word === "--") return { ...options, rest: words.slice(index + 1) };
    if (word?.startsWith("--")) {
      const [, start = "", value] = /^--([^=]*)(?:=([^]*))?$/.exec(word) ?? [];
      const spec = named(start);
      if (spec) add(spec.name, value ?? (spec.takesValue ? words[++index] : undefined));
      else if (start.startsWith("no-")) given.delete(named(start.slice(3))?.name ?? "");
    } else if (word?.startsWith("-") && word !== "-") {
      for (let at = 1; at < word.length; at++) {
        const spec = specs.find(({ letter }) => letter === word[at]);
        if (spec) add(spec.name, spec.takesValue ? word.slice(at + 1).replace(/^=/, "") || words[++index] : undefined);
        if (spec?.takesValue) break;
      }
    } else {
      options.operands.push(word);
    }
  }
  return options;
}

export function isKnown(word: Word): word is string {
  return word !== undefined;
}

/** Words as a shell would be given them again. */
export function shellLine(words: readonly Word[]): string {
  return words.map((word) => word === undefined ? '"$unknown"' : shellWord(word)).join(" ");
}

export function commandOf({ program, args }: Run): string {
  return shellLine([program, ...args]);
}
