/** Finds where source compares something with a literal, and what it then answers. */
import { type CodeLiteral, isCommonplace, literalAt, literalsIn } from "./literals.ts";
import { type CodeToken, nesting } from "./tokens.ts";

export interface SpecialCase {
  line: number;
  /** What is compared, such as a variable's name. All the arms of a `switch` or rows of a table have the same. */
  subject: string;
  value: string;
  /** The other literals that the same condition asks for. */
  others: string[];
  /** The literal that the code then gives back, `true` and its kind included. Missing if it works something out. */
  answer?: string;
  /** The branch returns or throws at once. */
  leaves: boolean;
}

const EQUALS = /^(?:===?|eq|is)$/;
const COMPARING_CALL =
  /^(?:equals\w*|eq|eql|Equal\w*|DeepEqual|isEqual|str\w*cmp|includes|[cC]ontains|[sS]tarts_?[wW]ith|HasPrefix|[eE]nds_?[wW]ith|HasSuffix)$/;
const KEYWORD_VALUE = /^(?:true|false|null|nil|none|undefined)$/i;
/** What may stand between the word `return` and a constant. */
const WRAPPER = /^(?:Ok|Some|String|from|vec|new|Promise|resolve|int|string|float64|[(!&.\]]|::)$/;
const LEAVES = /^(?:return|throw|raise|panic)$/;
const MAX_TOKENS_IN_LIST = 12;
const MAX_TOKENS_TO_ANSWER = 40;

export const TABLE_ROW = "a table's key";

export function specialCasesIn(tokens: CodeToken[]): SpecialCase[] {
  const compared = [...literalsIn(tokens), ...namedLiterals(tokens)].flatMap((literal) => {
    const subject = subjectOf(tokens, literal);
    return subject === undefined ? [] : [{ ...literal, subject }];
  });
  const byLine = Map.groupBy(compared, ({ line }) => line);
  return compared.map((literal) => {
    const { line, subject, value, last } = literal;
    const others = byLine.get(line)!.filter((other) => other.subject !== subject).map((other) => other.value);
    const branch = branchAfter(tokens, last);
    const answer = (branch === undefined ? undefined : answerAt(tokens, branch)) ?? answerBefore(tokens, literal);
    const leaves = branch !== undefined && LEAVES.test(tokens[branch]?.text ?? "");
    return { line, subject, value, others, answer, leaves };
  });
}

/** Each use of a name that is given a literal once and for all. */
function namedLiterals(tokens: CodeToken[]): CodeLiteral[] {
  const values = new Map<string, string>();
  for (const [index, { text }] of tokens.entries()) {
    if (!/^[A-Z_][A-Z\d_]+$/.test(text) || tokens[index + 1]?.text !== "=") continue;
    const value = literalAt(tokens, index + 2)?.value;
    if (value !== undefined && !isCommonplace(value)) values.set(text, value);
  }
  return tokens.flatMap(({ text, line }, index) => {
    const value = values.get(text);
    return value === undefined ? [] : [{ value, first: index, last: index, line }];
  });
}

/** `undefined` where the literal is not compared with anything. */
function subjectOf(tokens: CodeToken[], { first, last }: CodeLiteral): string | undefined {
  const at = (index: number) => tokens[index]?.text ?? "";
  let start = first;
  // The type before a list, as in `vec![1, 2]` or `[]int{1, 2}`.
  while (last > first && start > first - 4 && /^(?:vec|int|string|[!&[\]])$/.test(at(start - 1))) start--;
  const [before, after] = [at(start - 1), at(last + 1)];
  const isInSum = [before, after].some((neighbour) => /^[-+*/%]$/.test(neighbour));
  if (isInSum) return undefined;
  if (EQUALS.test(before)) return operandBefore(tokens, start - 1);
  if (EQUALS.test(after) || after === "in") return at(last + 2);
  if (/^(?:case|when)$/.test(before) || after === "=>" || after === "->") return "a switch";
  if (before === "(" && COMPARING_CALL.test(at(start - 2))) return at(start - 4);
  if (before === "," && COMPARING_CALL.test(at(start - 4))) return at(start - 2);
  if (after === "." && /^(?:equals\w*|test)$/.test(at(last + 2))) return at(last + 4);
  if (after === ":" && /^[{,]$/.test(before) && literalAt(tokens, last + 2)) return TABLE_ROW;
  return first === last ? soughtAmong(tokens, first) : undefined;
}

/** What is looked for in the list that holds an item, as `s` is in `s in ("a", "b")` and `["a", "b"].includes(s)`. */
function soughtAmong(tokens: CodeToken[], item: number): string | undefined {
  const isItem = (index: number) =>
    /^(?:string|number)$/.test(tokens[index]?.kind ?? "") || tokens[index]?.text === ",";
  let [opening, closing] = [item, item];
  while (isItem(opening) && opening > item - MAX_TOKENS_IN_LIST) opening--;
  while (isItem(closing) && closing < item + MAX_TOKENS_IN_LIST) closing++;
  const at = (index: number) => tokens[index]?.text ?? "";
  if (!/^[([{]$/.test(at(opening))) return undefined;
  if (at(opening - 1) === "in" && at(opening - 3) !== "for") return at(opening - 2);
  const isSearched = at(closing) === "]" && /^(?:includes?|contains)$/.test(at(closing + 2));
  return isSearched ? at(closing + 4) : undefined;
}

function operandBefore(tokens: CodeToken[], operator: number): string {
  const endsInBracket = /^[\])]$/.test(tokens[operator - 1]?.text ?? "");
  return tokens.slice(Math.max(0, operator - (endsInBracket ? 4 : 1)), operator).map(({ text }) => text).join("");
}

/** Reads on to the end of the condition, and gives the index of the branch's first token. */
function branchAfter(tokens: CodeToken[], last: number): number | undefined {
  const following = tokens.slice(last + 1, last + MAX_TOKENS_TO_ANSWER);
  const found = following.findIndex(({ text }) => LEAVES.test(text) || /^(?:then|[?:{]|[=-]>)$/.test(text));
  const mark = following[found];
  if (!mark || mark.line > tokens[last]!.line + 3) return undefined;
  if (following.slice(0, found).some(({ text }) => text === ";")) return undefined;
  const index = last + 1 + found + (LEAVES.test(mark.text) ? 0 : 1);
  return tokens[index]?.text === "{" ? index + 1 : index;
}

function answerAt(tokens: CodeToken[], branch: number): string | undefined {
  if (tokens[branch]?.text === "return") return constantAt(tokens, branch + 1);
  const isAssignment = tokens[branch]?.kind === "word" && tokens[branch + 1]?.text === "=";
  if (!isAssignment) return constantAt(tokens, branch);
  const assigned = constantAt(tokens, branch + 2);
  // Setting a variable back to 0 or 1 is how code carries over at a boundary, such as 60 seconds or 1000 bytes.
  return assigned === "0" || assigned === "1" ? undefined : assigned;
}

/** The answer comes first in `return 5 if n == 3`. */
function answerBefore(tokens: CodeToken[], { first, line }: CodeLiteral): string | undefined {
  const start = Math.max(0, first - MAX_TOKENS_TO_ANSWER);
  const index = tokens.slice(start, first).findLastIndex((token) => token.line === line && token.text === "return");
  return index < 0 ? undefined : constantAt(tokens, start + index + 1);
}

function constantAt(tokens: CodeToken[], start: number): string | undefined {
  let index = start;
  const isEmptyBrackets = () => tokens[index]?.text === "[" && tokens[index + 1]?.text === "]";
  while (!literalAt(tokens, index) && (WRAPPER.test(tokens[index]?.text ?? "") || isEmptyBrackets())) index++;
  const token = tokens[index];
  if (token && KEYWORD_VALUE.test(token.text)) return token.text.toLowerCase();
  const literal = literalAt(tokens, index);
  const next = literal && tokens[literal.last + 1];
  const goesOn = next?.kind === "mark" && nesting(next) === 0 && /^[-+*/%]$/.test(next.text);
  return goesOn ? undefined : literal?.value;
}

export function isKeywordValue(answer: string): boolean {
  return KEYWORD_VALUE.test(answer);
}

export function isAboutLength({ subject }: SpecialCase): boolean {
  return /^(?:length|size|count)$|^len\(|\.len\(\)$/i.test(subject);
}
