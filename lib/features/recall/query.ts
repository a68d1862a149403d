/** Turns the words of a search into patterns for text, and into features for the filters. */
import { hash, MIN_PREFIX, pairFeature, prefixFeature } from "./filter.ts";
import { fold, tokensOf, UNSPACED, WORD_CHARACTER } from "./tokens.ts";

/** One word of a search. `retry_limit` and `v2.1` are one term of several tokens. */
export interface Term {
  /** Finds it in folded text, also as the beginning of a longer word. */
  pattern: RegExp;
  /** The word as it was typed, folded. */
  exact: string;
  /** A filter has all of these if its text can match. */
  features: number[];
}

export interface Query {
  terms: Term[];
  /** Finds all the words in a row, where there are several. */
  phrase?: RegExp;
  /** Features of the exact words and of their order, which make a text the likelier. */
  hints: number[];
}

const MAX_TERMS = 16;
const GAP = "[^\\p{L}\\p{N}]{0,4}";
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const FILLERS = new Set(
  "a about an and are did do does for how i in is it of on or our that the this to was we were what when which why with"
    .split(" "),
);

/** `undefined` if `text` holds no letter or digit. */
export function parseQuery(text: string): Query | undefined {
  const words = [...new Set(text.split(/\s+/).flatMap(splitUnspaced).map(fold))].filter((word) =>
    tokensOf(word).length
  );
  if (words.length === 0) return undefined;
  const telling = words.filter((word) => !FILLERS.has(word));
  const tokens = tokensOf(text).slice(0, 4 * MAX_TERMS);
  const hashes = tokens.map((token) => hash(token));
  return {
    terms: (telling.length ? telling : words).slice(0, MAX_TERMS).map(termFor),
    phrase: words.length > 1 ? new RegExp(tokens.join(GAP), "u") : undefined,
    hints: [...hashes, ...pairsOf(hashes)],
  };
}

function splitUnspaced(text: string): string[] {
  if (!HAS_UNSPACED.test(text)) return [text];
  const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)].map(({ segment }) => segment);
  // A lone character is a particle, or half of a word that the dictionary lacks; alone it would match anywhere.
  const pairs = words.slice(1).map((word, index) =>
    word.length === 1 && words[index]?.length === 1 ? words[index] + word : ""
  );
  const terms = [...words.filter((word) => word.length > 1), ...pairs.filter(Boolean)];
  return terms.length ? terms : [text];
}

function termFor(word: string): Term {
  const tokens = tokensOf(word);
  const leading = tokens.slice(0, -1);
  const last = tokens.at(-1) ?? "";
  const stem = stemOf(last);
  const [first = "", ...others] = [...leading, stem ?? last];
  // Looking behind only after the letters have matched lets the engine skip ahead to them.
  const start = HAS_UNSPACED.test(first) ? first : `${first}(?<!${WORD_CHARACTER}${first})`;
  const end = stem || HAS_UNSPACED.test(last) ? "" : `(?!${WORD_CHARACTER})`;
  const whole = (stem ? leading : tokens).map((token) => hash(token));
  return {
    pattern: new RegExp([start, ...others].join(GAP) + end, "gu"),
    exact: word,
    features: [...whole, ...pairsOf(whole), ...stem ? [prefixFeature(stem)] : []],
  };
}

/** What other forms of the word start with. A short word, or one with a digit, matches only whole. */
function stemOf(token: string): string | undefined {
  if (token.length < MIN_PREFIX || /\d/.test(token)) return undefined;
  const stem = token.replace(/(?:ing|ions?|ie[sd]|e[sd]|[sey])$/, "");
  return stem.length >= MIN_PREFIX ? stem : token;
}

function pairsOf(hashes: number[]): number[] {
  return hashes.slice(1).map((second, index) => pairFeature(hashes[index] ?? 0, second));
}
