/** Finds the tests that stand inside a source file: Rust's test items, doctests, and in-source tests of Vitest and Zig. */
import { closingOf, type CodeToken, codeTokensOf, nesting, tokensOf } from "./tokens.ts";

export interface TestSpan {
  /** The same in every version of the file. */
  key: string;
  from: number;
  to: number;
  /** False for a doc comment with no example. It is listed because another version of it may have one. */
  isTest: boolean;
  /** It works just as well at the end of the file. */
  isMovable: boolean;
}

const RUST_TEST_ATTRIBUTE = /^#\[(?:cfg\((?:all\((?:[^()]*,)?)?test[,)]|(?:\w+::)?(?:test|rstest|test_case)[\](])/;
const RUST_DOC_COMMENT = /((?:^[ \t]*\/\/[/!].*\r?\n)+)(?=(?:[ \t]*#\[.*\r?\n)*(.*))/gm;

/** In the order in which they stand, and none inside another. */
export function testSpansOf(path: string, text: string): TestSpan[] {
  const spans = spansByLanguage(path, text).sort((a, b) => a.from - b.from);
  const outermost: TestSpan[] = [];
  const seen = new Map<string, number>();
  for (const span of spans) {
    if (span.from < (outermost.at(-1)?.to ?? 0)) continue;
    const count = (seen.get(span.key) ?? 0) + 1;
    seen.set(span.key, count);
    outermost.push({ ...span, key: `${span.key} ${count}` });
  }
  return outermost;
}

function spansByLanguage(path: string, text: string): TestSpan[] {
  if (path.endsWith(".rs")) return [...itemsOf(path, text, isRustTest), ...rustDocComments(text)];
  if (path.endsWith(".py")) return docstrings(path, text);
  if (path.endsWith(".zig")) return itemsOf(path, text, isZigTest);
  if (/\.[cm]?[jt]sx?$/.test(path) && text.includes("import.meta.vitest")) return itemsOf(path, text, isVitestBlock);
  return [];
}

function spelled(tokens: CodeToken[], from: number, to: number): string {
  return tokens.slice(from, to).map(({ text }) => text).join("");
}

/** Any of an item's attributes can make it a test, and all of them belong to it. */
function isRustTest(tokens: CodeToken[], start: number): boolean {
  for (let index = start; tokens[index]?.text === "#" && tokens[index + 1]?.text === "[";) {
    const next = closingOf(tokens, index + 1) + 1;
    if (RUST_TEST_ATTRIBUTE.test(spelled(tokens, index, next))) return true;
    index = next;
  }
  return false;
}

function isZigTest(tokens: CodeToken[], start: number): boolean {
  return tokens[start]?.text === "test";
}

function isVitestBlock(tokens: CodeToken[], start: number): boolean {
  return tokens[start]?.text === "if" && spelled(tokens, start, start + 8) === "if(import.meta.vitest)";
}

function itemsOf(path: string, text: string, beginsTest: (tokens: CodeToken[], start: number) => boolean): TestSpan[] {
  const tokens = codeTokensOf(path, text);
  const spans: TestSpan[] = [];
  let depth = 0;
  for (let index = 0; index < tokens.length; index++) {
    const first = tokens[index]!;
    if (!beginsTest(tokens, index)) {
      depth += nesting(first);
      continue;
    }
    const { headEnd, end } = extentOfItem(tokens, index);
    const key = spelled(tokens, index, headEnd).replace(/#\[.*\]/, "");
    spans.push({ key, from: first.from, to: tokens[end]!.to, isTest: true, isMovable: depth === 0 });
    index = end;
  }
  return spans;
}

/** An item ends with its body, or at a semicolon. A field or a variant ends with the list that it stands in. */
function extentOfItem(tokens: CodeToken[], start: number): { headEnd: number; end: number } {
  let isDeclaration = false;
  for (let index = start; index < tokens.length; index++) {
    const token = tokens[index]!;
    isDeclaration ||= /^(?:fn|impl|struct|enum|trait|type|const|static|let)$/.test(token.text);
    if (token.text === ";" || (token.text === "," && !isDeclaration)) return { headEnd: index, end: index };
    if (nesting(token) < 0) return { headEnd: index, end: index - 1 };
    if (nesting(token) === 0) continue;
    const closing = closingOf(tokens, index);
    if (token.text === "{") return { headEnd: index, end: tokens[closing + 1]?.text === ";" ? closing + 1 : closing };
    index = closing;
  }
  return { headEnd: tokens.length, end: tokens.length - 1 };
}

function rustDocComments(text: string): TestSpan[] {
  return [...text.matchAll(RUST_DOC_COMMENT)].map((match) => {
    const [, comment = "", item = ""] = match;
    const owner = comment.trimStart().startsWith("//!") ? "the module" : item.replace(/[<({=].*/, "").trim();
    return docSpan(owner, match.index, comment, comment.includes("```"));
  });
}

function docstrings(path: string, text: string): TestSpan[] {
  const spans: TestSpan[] = [];
  let owner = "the module";
  const tokens = tokensOf(path, text);
  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1];
    if (previous?.text === "def" || previous?.text === "class") owner = token.text;
    const opensBody = !previous || previous.text === ":" || previous.kind === "comment";
    if (opensBody && /^(?:"""|''')/.test(token.text)) {
      spans.push(docSpan(owner, token.from, token.text, token.text.includes(">>> ")));
    }
  }
  return spans;
}

function docSpan(owner: string, from: number, text: string, isTest: boolean): TestSpan {
  return { key: `doc of ${owner}`, from, to: from + text.length, isTest, isMovable: false };
}
