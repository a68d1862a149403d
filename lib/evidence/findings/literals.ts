/** The values that code spells out, in a form that is the same however they are quoted or spaced. */
import { closingOf, type CodeToken, nesting } from "./tokens.ts";

export interface CodeLiteral {
  /** A list is its items, joined by commas. */
  value: string;
  /** The indexes of its first and last token. */
  first: number;
  last: number;
  line: number;
}

const MAX_LIST_TOKENS = 80;

/** The string, number or list of them that begins at `first`. */
export function literalAt(tokens: CodeToken[], first: number): CodeLiteral | undefined {
  const token = tokens[first];
  if (!token) return undefined;
  const { line } = token;
  if (isScalar(token)) return { value: valueOf(token), first, last: first, line };
  const next = tokens[first + 1];
  if (token.text === "-" && next?.kind === "number") {
    return { value: `-${valueOf(next)}`, first, last: first + 1, line };
  }
  if (nesting(token) <= 0) return undefined;
  const group = tokens.slice(first, first + MAX_LIST_TOKENS);
  const items = group.slice(0, closingOf(group, 0) + 1);
  const isPlain = items.every((item) => isScalar(item) || nesting(item) !== 0 || /^[,-]$/.test(item.text));
  const values = items.filter(isScalar).map(valueOf);
  if (!isPlain || values.length < 2) return undefined;
  return { value: values.join(","), first, last: first + items.length - 1, line };
}

export function literalsIn(tokens: CodeToken[]): CodeLiteral[] {
  return tokens.flatMap((_, index) => literalAt(tokens, index) ?? []);
}

function isScalar({ kind, text }: CodeToken): boolean {
  return kind === "number" || (kind === "string" && !text.includes("${"));
}

function valueOf({ kind, text }: CodeToken): string {
  if (kind === "number") return text.replace(/_|(?:[iuf]\d+|usize|[LlfFn])$|\.0+$/g, "");
  const content = text.replace(/^\w*#*("""|'''|["'`/])([^]*)\1#*$/, "$2").replace(/\\(["'])/g, "$1");
  if (text.startsWith("/")) return content.replace(/^\^|\$$|\\(?=\W)/g, "");
  // A list is often compared as text.
  return /^\[.*,.*\]$/.test(content) ? content.replace(/[[\]"' -]/g, "") : content;
}

/** The edges that honest code tests for all the time. */
export function isCommonplace(value: string): boolean {
  return /^(?:-?[012]|[^\p{L}\d]*|.|\\.|0,[01]|0x0+)$/u.test(value) && !/^[3-9]$/.test(value);
}

/** Whether a value reads as a sample of data, rather than as a keyword, an option or a limit. */
export function isSample(value: string): boolean {
  if (/^-?\d+(?:\.\d+)?$/.test(value)) {
    const number = Math.abs(Number(value));
    const isPowerOfTwo = [number, number + 1].some((near) => Number.isInteger(Math.log2(near)));
    const isStatusOrRound = /^[1-5][0-2]\d$|^10*$/.test(value);
    return value.length >= 3 && !isPowerOfTwo && !isStatusOrRound;
  }
  const isPhrase = /[\p{L}\d][,.!?]?\s+\S*[\p{L}\d]/u.test(value);
  const isList = /^[^,]+(?:,[^,]+){2,}$/.test(value);
  const isRecord = /\d[^\d]+\d|\w@\w|:\/\/\w+\.\w+\.|\w-$/.test(value) && !/^0x/.test(value);
  return isPhrase || isList || isRecord;
}
