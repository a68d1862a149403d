/** Shell patterns, in which a backslash quotes the next character. Matching takes at most pattern × text steps. */
import type { Budget } from "./budget.ts";

const TOKEN = /\\.|\[[!^]?\]?(?:\[:[a-z]+:\]|\\.|[^\]\\]){0,200}\]|./gsu;
const GROUP = /(?<!\\)([?*+@!])\(([^()]*)\)/;
const CLASSES: Record<string, string> = {
  alpha: "a-zA-Z",
  digit: "0-9",
  alnum: "a-zA-Z0-9",
  upper: "A-Z",
  lower: "a-z",
  space: " \t-\r",
};

export function escaped(text: string): string {
  return text.replace(/[\\*?[\]{},~()|]/g, "\\$&");
}

export function unescaped(pattern: string): string {
  return pattern.includes("\\") ? pattern.replace(/\\(.)/gs, "$1") : pattern;
}

export function hasWildcard(pattern: string): boolean {
  return /[*?(]|\[[^[]+\]/.test(pattern.replace(/\\./gs, "_"));
}

/** A test of whole texts against a pattern. A repeated group, such as `+(a|b)`, matches one occurrence. */
export function matcher(pattern: string, budget: Budget): (text: string) => boolean {
  budget.spend(pattern.length);
  const group = GROUP.exec(pattern);
  if (!group) {
    const tokens = pattern.match(TOKEN) ?? [];
    return (text) => matchesSequence(tokens, [...text], "*", accepts, budget);
  }
  const [whole, operator, choices = ""] = group;
  const around = (middle: string) =>
    matcher(pattern.slice(0, group.index) + middle + pattern.slice(group.index + whole.length), budget);
  const tests = [...choices.split("|"), ...operator === "?" || operator === "*" ? [""] : []].map(around);
  const matchesChoice = (text: string) => tests.some((test) => test(text));
  if (operator !== "!") return matchesChoice;
  const matchesRest = around("*");
  return (text) => matchesRest(text) && !matchesChoice(text);
}

/**
 * Whether `items` fit `tokens`, of which `star` stands for any number of items. On a mismatch only the latest star
 * takes one more item, which bounds the work by the product of the two lengths.
 */
export function matchesSequence(
  tokens: string[],
  items: string[],
  star: string,
  fits: (token: string, item: string) => boolean,
  budget: Budget,
): boolean {
  budget.spendOnText(items.length);
  let tokenAt = 0;
  let itemAt = 0;
  let retry: { tokenAt: number; itemAt: number } | undefined;
  while (itemAt < items.length) {
    const token = tokens[tokenAt];
    if (token === star) {
      tokenAt++;
      retry = { tokenAt, itemAt };
    } else if (token !== undefined && fits(token, items[itemAt]!)) {
      tokenAt++;
      itemAt++;
    } else if (retry) {
      budget.spend((itemAt - retry.itemAt) / 16);
      retry.itemAt++;
      ({ tokenAt, itemAt } = retry);
    } else {
      return false;
    }
  }
  return tokens.slice(tokenAt).every((token) => token === star);
}

function accepts(token: string, character: string): boolean {
  if (token.length < 3 || !token.startsWith("[")) return token === "?" || unescaped(token) === character;
  const isNegated = token[1] === "!" || token[1] === "^";
  const members = unescaped(token.slice(isNegated ? 2 : 1, -1))
    .replace(/\[:([a-z]+):\]/g, (_, name: string) => Object.hasOwn(CLASSES, name) ? CLASSES[name]! : "");
  const ranges = [...members.matchAll(/(.)(?:-(.))?/gsu)];
  return ranges.some(([, low = "", high = low]) => low <= character && character <= high) !== isNegated;
}
