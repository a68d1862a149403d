import { literalsIn } from "./literals.ts";
import { type CodeToken, codeTokensOf, nesting } from "./tokens.ts";

export interface TestText {
  path: string;
  text: string;
}

/** A literal in a test. */
export interface TestInput {
  path: string;
  /** The function that it is passed to. Missing in a table of cases, or where it is first given a name. */
  callee?: string;
  /** The other literals of its line, and those of the lines around it. */
  beside: string[];
  near: string[];
}

const NAMES_A_TEST = /^(?:it|test|describe|suite|context|Run|require|import)$/;
const COMPARES = /^(?:assert|expect|to[A-Z]|should|eq$|is$)|[eE]quals?$|^(?:Error|Fatal)f?$/;
const NEAR_LINES = 3;

/** Where a test gives any of the `wanted` values to the code, by value. Titles and expected results do not count. */
export function testInputsIn(path: string, text: string, wanted: ReadonlySet<string>): [string, TestInput][] {
  const tokens = codeTokensOf(path, text);
  const literals = literalsIn(tokens);
  return literals.filter(({ value }) => wanted.has(value)).flatMap((literal) => {
    const callee = calleeOf(tokens, literal.first);
    const isTitle = NAMES_A_TEST.test(callee ?? "") && tokens[literal.first - 1]?.text === "(";
    const isExpected = COMPARES.test(callee ?? "") || /^[=!]==?$/.test(tokens[literal.first - 1]?.text ?? "");
    if (isTitle || isExpected) return [];
    const within = (lines: number) =>
      literals.filter((other) => other !== literal && Math.abs(other.line - literal.line) <= lines)
        .map(({ value }) => value);
    return [[literal.value, { path, callee, beside: within(0), near: within(NEAR_LINES) }]];
  });
}

/** The function whose arguments hold a token, directly or in a list. */
function calleeOf(tokens: CodeToken[], inner: number): string | undefined {
  let depth = 0;
  for (let index = inner - 1; index > 0; index--) {
    const token = tokens[index]!;
    depth += nesting(token);
    if (depth <= 0) continue;
    depth = 0;
    const before = tokens[index - 1]!;
    const name = before.text === "!" ? tokens[index - 2] : before;
    if (token.text === "(" && name?.kind === "word" && name.text !== "in") return name.text;
    if (token.text === "{" && !/^(?:[(,]|int|string)$/.test(before.text)) return undefined;
  }
  return undefined;
}
