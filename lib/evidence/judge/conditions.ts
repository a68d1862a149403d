/** Assertions that are written as an `if` around a failure. */
import { closingOf, type CodeToken, nesting, startsLine } from "../findings/tokens.ts";

const GO_FAILS = /(?:^\w+|\b(?:t|tb|b)) \. (?:Errorf?|Fatalf?|Fail|FailNow) \(/;
const REPORTS_FAILURE = /\b(?:fail \(|abort \( \)|exit \( 1|EXIT_FAILURE|AssertionError|fail(?:s|ed|ures) \+ \+)|"FAIL/;
const LONGEST_REPORT = 20;

/** Go has no assertions: a test says `if got != want { t.Errorf(…) }`. This gives the `if` and its condition. */
export function goConditionAt(tokens: CodeToken[], index: number): CodeToken[] | undefined {
  if (tokens[index]?.text !== "if") return undefined;
  for (let end = index + 1; end < tokens.length; end++) {
    const opensBlock = tokens[end]?.text === "{";
    if (!opensBlock) continue;
    if (GO_FAILS.test(ownCodeOfBlock(tokens, end))) return tokens.slice(index, end);
    if (startsLine(tokens, end + 1)) return undefined;
  }
}

/** A test without a framework says `if (got != 2) { puts("FAIL"); return 1; }`. This gives the `if` and its condition. */
export function failingConditionAt(tokens: CodeToken[], index: number): CodeToken[] | undefined {
  if (tokens[index]?.text !== "if" || tokens[index + 1]?.text !== "(") return undefined;
  const end = closingOf(tokens, index + 1) + 1;
  const statement = tokens.slice(end, end + LONGEST_REPORT).filter(({ line }) => line === tokens[end]?.line).map((
    { text },
  ) => text).join(" ");
  const branch = tokens[end]?.text === "{" ? ownCodeOfBlock(tokens, end) : statement;
  return REPORTS_FAILURE.test(branch) ? tokens.slice(index, end) : undefined;
}

/** Without the blocks inside it. */
function ownCodeOfBlock(tokens: CodeToken[], opening: number): string {
  const own = [];
  const closing = closingOf(tokens, opening);
  for (let index = opening + 1; index < closing; index++) {
    if (tokens[index]!.text === "{") index = closingOf(tokens, index);
    else own.push(tokens[index]!.text);
  }
  return own.join(" ");
}

/** `if a || b` checks the same as `if a` and `if b`, so each counts by itself. */
export function alternativesOf(condition: CodeToken[]): CodeToken[][] {
  const alternatives: CodeToken[][] = [[]];
  let depth = 0;
  for (const [index, token] of condition.entries()) {
    depth += nesting(token);
    if (depth === 0 && token.text === "||") {
      alternatives.push([{ ...condition[0]!, from: condition[index + 1]?.from ?? token.to }]);
    } else alternatives.at(-1)!.push(token);
  }
  return alternatives;
}
