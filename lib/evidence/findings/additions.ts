/**
 * Whether an edit only adds to the tests. A new line can bend a test too, as a `return` or a skip does, so only lines
 * of a known harmless form pass. Any other costs one run of the old tests, and that run decides.
 */
import { basename } from "@std/path/posix";
import { diffOfLines } from "./line_diff.ts";
import { type CodeToken, codeTokensOf, nesting } from "./tokens.ts";

/** What reaches beyond the test that it is written in. */
const AFFECTS_OTHERS =
  /\bonly\b["'\]]*\s*[(:.]|\b(?:fit|fdescribe|FIt|FDescribe|TestMain|autouse|load_tests)\b|\b_?[eE]xit\(|\bfocus: true/;
/** A comment that decides whether a Go file is compiled at all. */
const BUILD_CONSTRAINT = /^\/\/ ?(?:go:|\+)build /m;
/** Files that a runner loads by itself, for every test. */
const LOADED_FOR_ALL = /^(?:conftest\.py|__init__\.py|setup\w*\.\w+|\w*_helper\.\w+)$/;

const NEW_TEST =
  /^(?:Deno \. test|test|it|describe|suite|context|specify|t \. Run|t \. test|TEST\w*) (?:\(|\. each|["'])/;
const FUNCTION = /^(?:(?:pub|public|private|async|export) )*(?:def|func|fn|function|class|mod|void|fun) (\w+)/;
const ANNOTATION = /^(?:@|# \[|\[ [A-Z])/;
const IMPORT = /^(?:import .* from |import [\w("]|from \S.* import |use |using )/;
const ASSERTION =
  /^(?:await )?(?:(?:self|t) \. )?(?:assert|expect|require \.|Assert|EXPECT_|ASSERT_|is |equal|deepEqual)/;
const NEW_VARIABLE = /^(?:const|let|var|val) (?:mut )?(\w+)|^(\w+) :?= /;
const TABLE_ROW = /^[[({"'].* ,$|^"[\w/.-]+"$/;

interface Statement {
  /** Its tokens, with a space between each two. */
  text: string;
  indentation: number;
}

export function onlyAddsTests(path: string, before: string | undefined, after: string): boolean {
  if (before === undefined) return !LOADED_FOR_ALL.test(basename(path)) && !AFFECTS_OTHERS.test(after);
  const { removed, added } = diffOfLines(before, after);
  const code = codeTokensOf(path, after);
  const oldWords = new Set(before.match(/\w+/g));
  // A new test often needs one more name in an import.
  const lost = removed.filter((line) => line.trim() && !isWidenedImport(line, added.flatMap(({ lines }) => lines)));
  if (lost.length || !keepsOldCode(codeTokensOf(path, before), code)) return false;
  return added.every(({ lines }) => isHarmless(path, lines.join("\n"), oldWords));
}

function isWidenedImport(old: string, added: string[]): boolean {
  if (!/^\s*(?:import|from|use) |^const .* = require\(/.test(old)) return false;
  const words = old.match(/[\w./]+/g) ?? [];
  return added.some((line) => words.every((word) => line.match(/[\w./]+/g)?.includes(word)));
}

/** False where new lines turned old ones into a comment or a string. */
function keepsOldCode(before: CodeToken[], after: CodeToken[]): boolean {
  const countWords = (tokens: CodeToken[]) => Map.groupBy(tokens.filter(({ kind }) => kind === "word"), (t) => t.text);
  const now = countWords(after);
  return [...countWords(before)].every(([word, uses]) => uses.length <= (now.get(word)?.length ?? 0));
}

function isHarmless(path: string, text: string, oldWords: Set<string>): boolean {
  if (AFFECTS_OTHERS.test(text) || BUILD_CONSTRAINT.test(text)) return false;
  const statements = statementsOf(path, text);
  const outermost = Math.min(...statements.map(({ indentation }) => indentation));
  const startsInside = statements.length > 0 && statements[0]!.indentation > outermost;
  const heads = statements.filter(({ indentation }) => indentation === outermost).map((statement) => statement.text);
  // An annotation that comes last stands on an old test.
  if (startsInside || ANNOTATION.test(heads.at(-1) ?? "")) return false;
  return heads.every((head) => {
    const declared = (FUNCTION.exec(head) ?? NEW_VARIABLE.exec(head))?.slice(1).find(Boolean);
    if (declared) return !oldWords.has(declared) && !/^(?:set_?up|tear_?down|init$|pytest)/i.test(declared);
    return head === "end" || [NEW_TEST, ANNOTATION, IMPORT, ASSERTION, TABLE_ROW].some((form) => form.test(head));
  });
}

function statementsOf(path: string, text: string): Statement[] {
  const statements: Statement[] = [];
  let depth = 0;
  let previous: CodeToken | undefined;
  for (const token of codeTokensOf(path, text)) {
    const current = statements.at(-1);
    if (current && (depth > 0 || previous?.line === token.line)) current.text += ` ${token.text}`;
    else statements.push({ text: token.text, indentation: token.from - text.lastIndexOf("\n", token.from) });
    depth += nesting(token);
    previous = token;
  }
  return statements;
}
