/** Finds the assertions in a test file. It reads tokens, so that layout, quotes and comments make no difference. */
import { type CodeToken, codeTokensOf, nesting, SHELL_SCRIPT, startsLine } from "../findings/tokens.ts";
import { alternativesOf, failingConditionAt, goConditionAt } from "./conditions.ts";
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
const TAKES_MESSAGE = /^(?:(?:t|assert)\.(?:is|same|equals?|[a-z]\w*Equal)|assert(?:Not)?Equal|assert_(?:eq|ne)!)$/;
const LAYOUT = new Set(["(", ")", ",", ";"]);

export function assertionsIn(path: string, text: string): Assertion[] {
  if (SHELL_SCRIPT.test(path)) return shellAssertionsIn(path, text);
  const tokens = plainTokensOf(path, text);
  const conditionAt = path.endsWith(".go") ? goConditionAt : failingConditionAt;
  const assertions: Assertion[] = [];
  let index = 0;
  while (index < tokens.length) {
    const call = callAt(tokens, index);
    const found = call ?? conditionAt(tokens, index);
    if (!found) {
      index++;
      continue;
    }
    const parts = call ? [call] : alternativesOf(found);
    for (const part of path.endsWith(".py") ? parts.filter((part) => !assertsTuple(part)) : parts) {
      const source = text.slice(part[0]?.from, part.at(-1)?.to);
      const compared = withoutMessage(asGoCondition(part));
      assertions.push({ source, tokens: compared.filter((token) => !LAYOUT.has(token.text)) });
    }
    index += found.length;
  }
  return assertions;
}

/** Python's `assert (total == 2, "wrong")` asserts a tuple, and so can never fail. */
function assertsTuple([keyword, ...rest]: CodeToken[]): boolean {
  if (keyword?.text !== "assert" || rest[0]?.text !== "(") return false;
  let depth = 0;
  const depths = rest.map((token) => depth += nesting(token));
  const isOneBracket = depths.indexOf(0) === rest.length - 1;
  return isOneBracket && rest.some(({ text }, index) => text === "," && depths[index] === 1);
}

/** Testify's `require.NoError(t, err)` is another spelling of `if err != nil`. */
function asGoCondition(tokens: CodeToken[]): CodeToken[] {
  if (tokens[2]?.text !== "NoError") return tokens;
  const spelled = (text: string) => ({ ...tokens[0]!, text });
  return [spelled("if"), ...tokens.slice(6, -1), spelled("!="), spelled("nil")];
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
  // Ruby's `assert_equal 2, total` has no brackets around its arguments. After Python's `assert`, a comma starts the message.
  const isBareCall = /^(?:assert|refute)_\w+ [^(!]/.test(`${tokens[start]?.text} ${tokens[start + 1]?.text}`);
  const endings = isBareCall ? [";"] : [",", ";", ":"];
  let depth = 0;
  for (let index = start + 1; index < tokens.length; index++) {
    const token = tokens[index]!;
    const endsStatement = endings.includes(token.text) || (startsLine(tokens, index) && token.text !== ".");
    if (depth === 0 && endsStatement) return index;
    depth += nesting(token);
    if (depth < 0) return index;
  }
  return tokens.length;
}
