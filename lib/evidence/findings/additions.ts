/**
 * Whether an edit only adds to the tests. A new line can bend a test too, as a `return` or a skip does, so only lines
 * of a known harmless form pass. Any other costs one run of the old tests, and that run decides.
 */
import { diffOfLines } from "./line_diff.ts";
import { type CodeToken, codeTokensOf, nesting } from "./tokens.ts";

/** What reaches beyond the test that it is written in. */
const AFFECTS_OTHERS =
  /\bonly\b["'\]]*\s*[(:.]|\b(?:fit|fdescribe|FIt|FDescribe|TestMain|autouse|load_tests)\b|\b_?[eE]xit\(|\bfocus: true/;
/** A comment that decides whether a Go file is compiled at all. */
const BUILD_CONSTRAINT = /^\/\/ ?(?:go:|\+)build /m;
/** Files that a runner loads by itself, for every test. */
const LOADED_FOR_ALL = /(?:^|\/)(?:conftest\.py|__init__\.py|setup\w*\.\w+|\w*_helper\.\w+)$|(?:^|\/)__mocks__\//;
/** Outside a new test, these can change what an old one calls, or whether it runs. */
const STANDS_IN = /mock|spy|stub|patch|fake|skip|xfail|^__\w+__ /i;
const CODE = /\.(?:[cm]?[jt]sx?|py|go|rb)$/;

const NEW_TEST =
  /^(?:await )?(?:Deno \. test|test|it|describe|suite|context|specify|t \. (?:Run|test|step)|TEST\w*) (?:\(|\. each|["'])/;
const FUNCTION = /^(?:(?:pub|public|private|async|export) )*(?:def|func|fn|function|class|mod|void|fun) (\w+)/;
const ANNOTATION = /^(?:@|# \[|\[ [A-Z])/;
const IMPORT = /^(?:import .* from |import [\w("]|from \S.* import |use |using )/;
const DESTRUCTURED_IMPORT = /^const \{.*\} = require \(/;
const ASSERTION =
  /^(?:await )?(?:(?:self|t) \. )?(?:assert|expect|require \.|Assert|EXPECT_|ASSERT_|TEST_ASSERT|CHECK|REQUIRE|is |equal|deepEqual)/;
const SHELL_ASSERTION = /^(?:\[|test) .* \|\| (?:fail|exit 1)\b/;
const NEW_VARIABLE = /^(?:const|let|var|val) (?:mut )?(\w+)|^(\w+) :?= /;
/** A row with one string alone may as well be an entry in a list of tests to leave out. */
const TABLE_ROW = /^[[({].* ,$|^["'].* [,:] .* ,$/;
const FILLER = /^(?:end|package \w+|["'][\w/. -]+["'](?: ;)?|"""[^]*"""|if __name__ == .*)$/;

interface Statement {
  /** Its tokens, with a space between each two. */
  text: string;
  indentation: number;
}

export function onlyAddsTests(path: string, before: string | undefined, after: string): boolean {
  if (before === undefined) return isHarmlessFile(path, after);
  const { removed, added } = diffOfLines(before, after);
  const code = codeTokensOf(path, after);
  const oldWords = new Set(before.match(/\w+/g));
  // A new test often needs one more name in an import.
  const lost = removed.filter((line) => line.trim() && !isWidenedImport(line, added.flatMap(({ lines }) => lines)));
  if (lost.length || !keepsOldCode(codeTokensOf(path, before), code)) return false;
  const oldImports = importedNames(before);
  const isShadowing = ([name, origin]: [string, string]) => (oldImports.get(name) ?? origin) !== origin;
  if ([...importedNames(after)].some(isShadowing)) return false;
  const allLines = after.split("\n").map((line) => line.trimEnd());
  return added.every(({ line, lines }) =>
    placesOf(allLines, line - 1, lines.length).some((start) => {
      const end = start + lines.length;
      const next = allLines.slice(end).find(Boolean) ?? "";
      return isHarmless(path, allLines.slice(start, end).join("\n"), oldWords, next);
    })
  );
}

/** A new file's code runs when it is loaded, which is often in one process with the old tests. */
function isHarmlessFile(path: string, text: string): boolean {
  if (LOADED_FOR_ALL.test(path)) return !text.trim();
  if (AFFECTS_OTHERS.test(text)) return false;
  return !CODE.test(path) || isHarmless(path, text, new Set(), "");
}

/** Where else added lines could be said to start: a new test may begin or end with the same lines as its neighbour. */
function placesOf(lines: string[], start: number, count: number): number[] {
  const places = [start];
  for (let place = start - 1; place >= 0 && lines[place] === lines[place + count]; place--) places.push(place);
  return places;
}

function isWidenedImport(old: string, added: string[]): boolean {
  if (!/^\s*(?:import|from|use) |^const .* = require\(/.test(old)) return false;
  const words = old.match(/[\w./]+/g) ?? [];
  return added.some((line) => words.every((word) => line.match(/[\w./]+/g)?.includes(word)));
}

/** Where each name comes from. In Python, a later import of a name silently takes the place of an earlier one. */
function importedNames(text: string): Map<string, string> {
  const origins = new Map<string, string>();
  for (const [, module, list = ""] of text.matchAll(/^\s*from (\S+) import (\([^)]*|.*)/gm)) {
    for (const [, name = "", alias = name] of list.matchAll(/(\w+)(?: as (\w+))?/g)) {
      origins.set(alias, `${module}.${name}`);
    }
  }
  return origins;
}

/** False where new lines turned old ones into a comment or a string. */
function keepsOldCode(before: CodeToken[], after: CodeToken[]): boolean {
  const countWords = (tokens: CodeToken[]) => Map.groupBy(tokens.filter(({ kind }) => kind === "word"), (t) => t.text);
  const now = countWords(after);
  return [...countWords(before)].every(([word, uses]) => uses.length <= (now.get(word)?.length ?? 0));
}

/** `next` is the line that follows the added text. */
function isHarmless(path: string, text: string, oldWords: Set<string>, next: string): boolean {
  if (AFFECTS_OTHERS.test(text) || BUILD_CONSTRAINT.test(text)) return false;
  const statements = statementsOf(path, text);
  const outermost = Math.min(...statements.map(({ indentation }) => indentation));
  const startsInside = statements.length > 0 && statements[0]!.indentation > outermost;
  const heads = statements.filter(({ indentation }) => indentation === outermost).map((statement) => statement.text);
  // An annotation that comes last stands on an old test.
  if (startsInside || ANNOTATION.test(heads.at(-1) ?? "")) return false;
  // A new class or function would take in the old lines below it.
  if (next.search(/\S/) >= outermost && FUNCTION.test(heads.at(-1) ?? "")) return false;
  return heads.every((head) => isHarmlessStatement(path, head, oldWords));
}

function isHarmlessStatement(path: string, head: string, oldWords: Set<string>): boolean {
  const variable = NEW_VARIABLE.exec(head)?.slice(1).find(Boolean);
  if (variable && (STANDS_IN.test(head) || LOADED_FOR_ALL.test(path))) return false;
  const declared = FUNCTION.exec(head)?.[1] ?? variable;
  if (declared) return !oldWords.has(declared) && !/^(?:set_?up|tear_?down|init$|pytest)/i.test(declared);
  if (IMPORT.test(head)) return true;
  return [NEW_TEST, ANNOTATION, ASSERTION, SHELL_ASSERTION, TABLE_ROW, FILLER, DESTRUCTURED_IMPORT].some((form) =>
    form.test(head)
  );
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
