/** Globs, matched without regular expressions: those that glob libraries make can take exponential time. */

const MAX_ALTERNATIVES = 64;

/** Whether a word fits a pattern with `*`, `?`, `[a-z]` and `{a,b}`. */
export function matchesWord(pattern: string, word: string): boolean {
  return alternatives(pattern).some((each) => fitsName(each, word));
}

/**
 * Whether a path, or a folder above it, fits a pattern in which `**` also stands for any number of folders.
 * With `orBelow`, it is enough that the pattern's fixed start lies below the path.
 */
export function matchesPath(pattern: string, path: string, orBelow = false): boolean {
  const names = path.split("/").filter(Boolean);
  return alternatives(pattern).some((each) => {
    const parts = each.split("/").filter(Boolean);
    const start = parts.slice(0, names.length);
    if (orBelow && start.every((part, at) => part === names[at])) return parts[names.length] !== "**";
    return fits([...parts, "**"], names, "**", fitsName);
  });
}

function fitsName(pattern: string, name: string): boolean {
  if (!/[*?[]/.test(pattern)) return pattern === name;
  return fits(pattern.match(/\[[^\]]+\]|[^]/gu) ?? [], [...name], "*", fitsCharacter);
}

function fitsCharacter(token: string, character: string): boolean {
  if (!/^\[.+\]$/.test(token)) return token === "?" || token === character;
  const [, negation, members = ""] = /^\[([!^]?)(.*)\]$/.exec(token) ?? [];
  const ranges = [...members.matchAll(/(.)(?:-(.))?/gu)];
  return ranges.some(([, from = "", to = from]) => from <= character && character <= to) !== Boolean(negation);
}

/** On a mismatch only the latest star takes one more item, which bounds the work by the product of the lengths. */
function fits(
  tokens: string[],
  items: string[],
  star: string,
  same: (token: string, item: string) => boolean,
): boolean {
  let at = 0;
  let retry: { at: number; index: number } | undefined;
  for (let index = 0; index < items.length;) {
    const token = tokens[at];
    if (token === star) retry = { at: ++at, index };
    else if (token !== undefined && same(token, items[index] ?? "")) [at, index] = [at + 1, index + 1];
    else if (retry) [at, index] = [retry.at, ++retry.index];
    else return false;
  }
  return tokens.slice(at).every((token) => token === star);
}

function alternatives(pattern: string): string[] {
  let found = [""];
  for (const piece of pattern.split(/(\{[^{},]*,[^{}]*\})/)) {
    const choices = /^\{.*,.*\}$/.test(piece) ? piece.slice(1, -1).split(",") : [piece];
    found = found.flatMap((start) => choices.map((choice) => start + choice)).slice(0, MAX_ALTERNATIVES);
  }
  return found;
}
