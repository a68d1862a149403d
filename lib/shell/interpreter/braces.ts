import type { Budget } from "./budget.ts";
import { UNKNOWN } from "./unknown.ts";

/** The members of a longer sequence all behave alike, so its first one and an unknown one stand for it. */
const MAX_SEQUENCE = 26;
const SEQUENCE = /^(?:(-?\d+)\.\.(-?\d+)|([a-zA-Z])\.\.([a-zA-Z]))(?:\.\.-?(\d+))?$/;

interface Group {
  start: number;
  end: number;
  choices: string[];
}

/** The words that `a{b,c}` or `{1..3}` stands for, in order. */
export function expandBraces(pattern: string, budget: Budget): string[] {
  const words: string[] = [];
  const pending = [pattern];
  for (let word = pending.pop(); word !== undefined; word = pending.pop()) {
    const group = word.includes("{") ? firstGroup(word, budget) : undefined;
    if (!group) words.push(word);
    for (const choice of group?.choices.reverse() ?? []) {
      budget.spendOnText(word.length);
      pending.push(word.slice(0, group!.start) + choice + word.slice(group!.end));
    }
  }
  return words;
}

function firstGroup(word: string, budget: Budget): Group | undefined {
  const open: number[][] = [];
  let first: Group | undefined;
  for (let at = 0; at < word.length; at++) {
    const character = word[at];
    if (character === "\\") at++;
    else if (character === "{") open.push([at]);
    else if (character === ",") open.at(-1)?.push(at);
    else if (character === "}" && open.length) {
      const cuts = open.pop()!;
      budget.spendOnText(at - cuts[0]!);
      const parts = cuts.map((cut, index) => word.slice(cut + 1, cuts[index + 1] ?? at));
      const choices = parts.length > 1 ? parts : sequence(parts[0]!);
      if (choices && (!first || cuts[0]! < first.start)) first = { start: cuts[0]!, end: at + 1, choices };
      if (first && open.length === 0) break;
    }
  }
  return first;
}

function sequence(text: string): string[] | undefined {
  const [matched, first, last, firstLetter = "", lastLetter = "", stride] = SEQUENCE.exec(text) ?? [];
  if (!matched) return undefined;
  const [from, to] = first ? [Number(first), Number(last)] : [firstLetter.charCodeAt(0), lastLetter.charCodeAt(0)];
  const step = (Number(stride) || 1) * (to < from ? -1 : 1);
  const width = first?.startsWith("0") ? first.length : 0;
  const spell = (value: number) => first ? String(value).padStart(width, "0") : String.fromCharCode(value);
  const length = Math.floor((to - from) / step) + 1;
  if (!(length <= MAX_SEQUENCE)) return [spell(from), UNKNOWN];
  return Array.from({ length }, (_, index) => spell(from + index * step));
}
