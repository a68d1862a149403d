/** The expression of `find`, evaluated on one entry at a time. */
import { basename } from "@std/path/posix";
import type { Budget } from "../interpreter/budget.ts";
import { matcher } from "../interpreter/pattern.ts";
import { isKnown } from "../interpreter/unknown.ts";
import { MAX_NESTING, tooDeep } from "../limits.ts";

/** Truth in three steps, so that "and" is the minimum and "or" the maximum. */
const NO = 0;
export const MAYBE = 0.5;
export const YES = 1;

export interface Candidate {
  /** As `find` would print it. */
  path: string;
  /** How many levels below the start it lies. */
  depth: number;
  /** Absent if it may be of any type. */
  type?: "d" | "f";
  /** Its size and age, if it is a real entry. */
  info?(): Deno.FileInfo | undefined;
}

export interface FindAction {
  name: string;
  args: string[];
}

/** Gives whether the entry passes, and tells `act` how surely each action is reached. */
type Test = (entry: Candidate, reached: number, act: (action: FindAction, certainty: number) => void) => number;

export interface Expression {
  test: Test;
  /** The patterns of its name and path tests. */
  names: string[];
  paths: string[];
  minDepth: number;
  maxDepth: number;
}

const RUNS = /^-(?:exec|ok)(?:dir)?$/;
const ACTS = /^-(?:delete|prune|ls|fls|f?print[0f]?)$/;
const MEASURES = /^-(?:empty|size|mtime|mmin)$/;
const SIZE_UNITS: Record<string, number> = { c: 1, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 };
const ALWAYS = /^-(?:depth|d|xdev|mount|follow|noleaf|daystart|true|nowarn|(?:no)?ignore_readdir_race|regextype)$/;
const TAKES_NOTHING =
  /^-(?:delete|prune|ls|print0?|empty|false|quit|readable|writable|executable|nouser|nogroup|acl|sparse|xattr|depth|d|xdev|mount|follow|noleaf|daystart|true|nowarn|(?:no)?ignore_readdir_race)$/;

export function parseExpression(words: string[], budget: Budget): Expression {
  const expression = { names: [] as string[], paths: [] as string[], minDepth: 0, maxDepth: Infinity };
  let at = 0;
  let hasAction = false;

  function either(depth: number): Test {
    if (depth > MAX_NESTING) throw tooDeep();
    const choices: Test[][] = [[]];
    while (at < words.length && (words[at] !== ")" || depth === 0)) {
      const word = words[at++]!;
      if (word === "-o" || word === "-or" || word === ",") choices.push([]);
      else if (word !== "-a" && word !== "-and") choices.at(-1)!.push(primary(word, depth));
    }
    at++;
    return anyOf(choices.map(allOf));
  }

  function primary(word: string, depth: number): Test {
    if (word === "(") return either(depth + 1);
    if (word === "!" || word === "-not") {
      const inner = primary(words[at++] ?? "-false", depth);
      return (entry, reached, act) => YES - inner(entry, reached, act);
    }
    if (word === "-depth" && /^[+-]?\d+$/.test(words[at] ?? "")) return atDepth(words[at++]!);
    const args = takeArguments(word);
    if (RUNS.test(word) || ACTS.test(word)) {
      hasAction ||= word !== "-prune";
      return acting({ name: word, args }, RUNS.test(word) ? MAYBE : YES);
    }
    return condition(word, args[0] ?? "");
  }

  function takeArguments(word: string): string[] {
    const start = at;
    if (RUNS.test(word)) skipCommand();
    else if (word === "-fprintf") at += 2;
    else if (word.startsWith("-") && !TAKES_NOTHING.test(word)) at++;
    return words.slice(start, at);
  }

  /** The command of an `-exec` ends with `;` or with `{} +`. */
  function skipCommand(): void {
    while (at < words.length) {
      const isEnd = words[at] === ";" || (words[at] === "+" && words[at - 1] === "{}");
      at++;
      if (isEnd) return;
    }
  }

  function condition(word: string, value: string): Test {
    if (!isKnown(value)) return () => MAYBE;
    if (word === "-mindepth" || word === "-maxdepth") {
      expression[word === "-mindepth" ? "minDepth" : "maxDepth"] = Number(value);
      return () => YES;
    }
    if (word === "-regex" && value === ".*") return () => YES;
    if (word === "-type") return ofType(value);
    if (MEASURES.test(word)) return measuring(word, value);
    const [, ignoresCase, subject] = /^-(i?)(name|path|wholename)$/.exec(word) ?? [];
    if (word === "-false") return () => NO;
    if (!subject) return () => ALWAYS.test(word) ? YES : MAYBE;
    expression[subject === "name" ? "names" : "paths"].push(value);
    const folded = (text: string) => ignoresCase ? text.toLowerCase() : text;
    const matches = matcher(folded(value), budget);
    return ({ path }) => matches(folded(subject === "name" ? basename(path) : path)) ? YES : NO;
  }

  const whole = either(0);
  return { ...expression, test: hasAction ? whole : allOf([whole, acting({ name: "-print", args: [] }, YES)]) };
}

function ofType(letters: string): Test {
  return ({ type }) => {
    if (!type) return MAYBE;
    return letters.includes(type) ? YES : NO;
  };
}

/** A test of size or age. `+3` asks for more than three units, and `-3` for fewer. */
function measuring(word: string, value: string): Test {
  const [, sign, amount, unit = ""] = /^([+-]?)(\d+)(\w?)$/.exec(value) ?? [];
  return (entry) => {
    const info = entry.info?.();
    if (!info) return MAYBE;
    if (word === "-empty") return info.size === 0 ? YES : NO;
    const minutes = (Date.now() - (info.mtime?.getTime() ?? 0)) / 60_000;
    const age = Math.floor(word === "-mmin" ? minutes : minutes / (24 * 60));
    const measured = word === "-size" ? Math.ceil(info.size / (SIZE_UNITS[unit] ?? 512)) : age;
    return Math.sign(measured - Number(amount)) === Number(sign ? `${sign}1` : 0) ? YES : NO;
  };
}

/** The `-depth 1` of BSD, also with `+` for deeper and `-` for less deep. Without a number it is no test. */
function atDepth(value: string): Test {
  const level = Math.abs(Number(value));
  let side = 0;
  if (value.startsWith("+")) side = 1;
  if (value.startsWith("-")) side = -1;
  return ({ depth }) => Math.sign(depth - level) === side ? YES : NO;
}

function acting(action: FindAction, result: number): Test {
  return (_, reached, act) => {
    act(action, reached);
    return result;
  };
}

function allOf(tests: Test[]): Test {
  return (entry, reached, act) =>
    tests.reduce((sofar, test) => Math.min(sofar, test(entry, Math.min(reached, sofar), act)), YES);
}

function anyOf(tests: Test[]): Test {
  return (entry, reached, act) =>
    tests.reduce((sofar, test) => Math.max(sofar, test(entry, Math.min(reached, YES - sofar), act)), NO);
}
