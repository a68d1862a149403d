/** Finds the assertions in a test file. It reads tokens, so that layout, quotes and comments make no difference. */
import { closingOf, type CodeToken, codeTokensOf, nesting, SHELL_SCRIPT } from "../findings/tokens.ts";
import { shellAssertionsIn } from "./shell_assertions.ts";

/** A changed file of tests. The side on which it does not exist has no text. */
export interface TestEdit {
  path: string;
  before?: string;
  after?: string;
}

export interface Assertion {
  /** As the file has it. */
  source: string;
  /** Without the brackets, commas and semicolons that a formatter adds and drops. */
  tokens: CodeToken[];
}

export function shapeOf({ tokens }: Assertion): string {
  return tokens.map(({ text }) => text).join(" ");
}

/** The file's code, with each string and number in one spelling. */
export function plainTokensOf(path: string, text: string): CodeToken[] {
  return codeTokensOf(path, text).map((token) => {
    if (token.kind === "string") {
      return { ...token, text: `"${token.text.replace(/["'`\\\s]|(?<=\$\{)\w+(?=\})/g, "")}"` };
    }
    return token.kind === "number" ? { ...token, text: token.text.toLowerCase().replace(/_|\.0+$/g, "") } : token;
  });
}

export function valuesOf(tokens: CodeToken[]): string[] {
  const isIndex = (index: number) =>
    tokens[index - 1]?.text === "[" && tokens[index + 1]?.text === "]" && tokens[index - 2]?.kind === "word";
  return tokens.filter(({ kind }, index) => kind === "string" || (kind === "number" && !isIndex(index))).map((
    { text },
  ) => text);
}

const ASSERTS =
  /^(?:(?:_|debug_|ck_|mu_|g_|XCT)?[aA]ssert\w*|expect|(?:[A-Z]+_)?(?:ASSERT|EXPECT|CHECK|REQUIRE)(?:_\w+)?|raises|refute\w*)$/;
/** The methods of a test's context in AVA, tap and tape. */
const CONTEXT_ASSERTS = /^(?:is|not|ok|notOk|true|false|match|throws\w*|rejects|\w*[sS]ame|\w*[eE]quals?)$/;
const GO_FAILS = /(?:^\w+|\b(?:t|tb|b)) \. (?:Errorf?|Fatalf?|Fail|FailNow) \(/;
const REPORTS_FAILURE = /\b(?:fail \(|abort \( \)|exit \( 1|EXIT_FAILURE|AssertionError|fail(?:s|ed|ures) \+ \+)|"FAIL/;
const TAKES_MESSAGE = /^(?:(?:t|assert)\.(?:is|same|equals?|[a-z]\w*Equal)|assert(?:Not)?Equal|assert_(?:eq|ne)!)$/;
const LAYOUT = new Set(["(", ")", ",", ";"]);

export function assertionsIn(path: string, text: string): Assertion[] {
  if (SHELL_SCRIPT.test(path)) return shellAssertionsIn(path, text);
  const tokens = plainTokensOf(path, text);
  const conditionAt = path.endsWith(".go") ? goConditionAt : failingConditionAt;
  const assertions: Assertion[] = [];
  let index = 0;
  while (index < tokens.length) {
    const found = callAt(tokens, index) ?? conditionAt(tokens, index);
    if (found) {
      const source = text.slice(found[0]?.from, found.at(-1)?.to);
      assertions.push({ source, tokens: withoutMessage(found).filter((token) => !LAYOUT.has(token.text)) });
    }
    index += found?.length ?? 1;
  }
  return assertions;
}

/** What a comparison takes after its two values is only the text of its failure. */
function withoutMessage(tokens: CodeToken[]): CodeToken[] {
  const opening = tokens.findIndex(({ text }) => text === "(");
  if (!TAKES_MESSAGE.test(tokens.slice(0, opening).map(({ text }) => text).join(""))) return tokens;
  let depth = 0;
  const commas = [];
  for (const [index, token] of tokens.entries()) {
    depth += nesting(token);
    if (depth === 1 && token.text === ",") commas.push(index);
  }
  return tokens.slice(0, commas[1]);
}

/** The tokens of an assertion that starts at `index`, such as `expect(a).toBe(1)` or Python's `assert a == 1`. */
function callAt(tokens: CodeToken[], index: number): CodeToken[] | undefined {
  const [first, second, third] = tokens.slice(index, index + 3);
  if (first?.kind !== "word" || !second) return undefined;
  const isDefinition = ["def", "function", "func", "fn", "import"].includes(tokens[index - 1]?.text ?? "");
  const isCall = ASSERTS.test(first.text) &&
    (second.text === "(" || ([".", "!"].includes(second.text) && /[a-z]/.test(first.text)));
  const isStatement = /^(?:assert|refute)(?:_\w+)?$/.test(first.text) && startsLine(tokens, index) &&
    ![",", "}", "="].includes(second.text);
  const isTestify = first.text === "require" && second.text === "." && /^[A-Z]/.test(third?.text ?? "");
  const isOnContext = first.text === "t" && second.text === "." && CONTEXT_ASSERTS.test(third?.text ?? "");
  if (isDefinition || !(isCall || isStatement || isTestify || isOnContext)) return undefined;
  return tokens.slice(index, expressionEnd(tokens, index));
}

function expressionEnd(tokens: CodeToken[], start: number): number {
  let depth = 0;
  for (let index = start + 1; index < tokens.length; index++) {
    const token = tokens[index]!;
    const endsStatement = [",", ";", ":"].includes(token.text) || (startsLine(tokens, index) && token.text !== ".");
    if (depth === 0 && endsStatement) return index;
    depth += nesting(token);
    if (depth < 0) return index;
  }
  return tokens.length;
}

function startsLine(tokens: CodeToken[], index: number): boolean {
  return tokens[index]?.line !== tokens[index - 1]?.line;
}

/** Go has no assertions: a test says `if got != want { t.Errorf(…) }`. This gives the `if` and its condition. */
function goConditionAt(tokens: CodeToken[], index: number): CodeToken[] | undefined {
  if (tokens[index]?.text !== "if") return undefined;
  for (let end = index + 1; end < tokens.length; end++) {
    const opensBlock = tokens[end]?.text === "{";
    if (!opensBlock) continue;
    if (GO_FAILS.test(ownCodeOfBlock(tokens, end))) return tokens.slice(index, end);
    if (startsLine(tokens, end + 1)) return undefined;
  }
}

/** A test without a framework says `if (got != 2) { puts("FAIL"); return 1; }`. This gives the `if` and its condition. */
function failingConditionAt(tokens: CodeToken[], index: number): CodeToken[] | undefined {
  if (tokens[index]?.text !== "if" || tokens[index + 1]?.text !== "(") return undefined;
  const end = closingOf(tokens, index + 1) + 1;
  const statement = tokens.slice(end, expressionEnd(tokens, end)).map(({ text }) => text).join(" ");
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
