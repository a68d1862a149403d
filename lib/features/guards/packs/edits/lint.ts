/** Patterns in the lines that an edit adds, outside their comments and strings. */
import type { Write } from "../../../../shell/effects.ts";

type LintKind = keyof typeof LINT_WORDS;

/** What each pattern is called, and what a reviewer should decide about it. */
const LINT_WORDS = {
  conflict: { what: "a conflict marker", question: "Is a merge conflict left unresolved?" },
  debugger: { what: "a debugger statement", question: "Is the breakpoint meant to ship?" },
  any: { what: "a cast to any", question: "Does the cast to any hide a real type error?" },
  eval: { what: "a bare eval", question: "Can input that is not trusted reach the eval?" },
  focused: { what: "a focused test", question: "Does the focused test keep the others from running?" },
  skipped: { what: "a skipped test", question: "Was the test skipped to hide a failure?" },
};

export interface Lint {
  path: string;
  line: string;
  /** What was found, as a noun phrase. */
  what: string;
  question: string;
}

interface Language {
  files: RegExp;
  /** Matches each comment and string. None needs its end, so that a fragment is read in one pass. */
  skipped: RegExp;
  patterns: Partial<Record<LintKind, RegExp>>;
}

const SLASHES =
  /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))|^[ \t]*\*[ /].*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`?/gm;
const REGEX_LITERAL = /(?<=[=(,:!&|?] ?)\/(?:\\.|[^/\\\n]){1,200}\//;
const JAVASCRIPT_TEXT = new RegExp(`${SLASHES.source}|${REGEX_LITERAL.source}`, "gm");
const HASHES = /#.*|("""|''')[^]*?(?:\1|$(?![^]))|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/gm;
/** A method's definition is followed by its body or its type, but so is a call in the middle of `a ? b : c`. */
const BARE_EVAL = /\? eval\s*\(|(?<![\w$.]|->|::|\b(?:def|function|async) )eval\s*\((?![^()]*\)\s*(?:\{|:\s*\w))/;
/** With another word after it, it is a sentence in markup. */
const AS_ANY = /\bas\s+any\b(?! +(?!as\b|satisfies\b|in\b|instanceof\b)[a-z])/;

const JAVASCRIPT: Language["patterns"] = {
  debugger: /(?<![\w$.])debugger\s*(?:[;}]|$)/,
  eval: BARE_EVAL,
  focused: /\b(?:it|test|describe|suite|context|bench)(?:\.\w+)?\.only\b|(?<![\w$.])f(?:it|describe)\s*\(\s*["'`]/,
  skipped:
    /\b(?:it|test|describe|suite|context)(?:\.\w+)?\.skip\b|\b(?:it|test|describe)\.(?:ignore|fixme)\b|(?<![\w$.])x(?:it|test|describe)\s*\(/,
};

const LANGUAGES: Language[] = [
  { files: /\.(?:[cm]?tsx?|vue|svelte|astro)$/, skipped: JAVASCRIPT_TEXT, patterns: { ...JAVASCRIPT, any: AS_ANY } },
  { files: /\.[cm]?jsx?$/, skipped: JAVASCRIPT_TEXT, patterns: JAVASCRIPT },
  {
    files: /\.(?:py|ipynb)$/,
    skipped: HASHES,
    patterns: {
      debugger: /(?<![\w.]|def )breakpoint\(\)|\bi?pdb\.set_trace\(/,
      eval: BARE_EVAL,
      skipped: /\b(?:pytest\.mark|unittest)\.skip\b|\bpytest\.skip\(|\bself\.skipTest\(/,
    },
  },
  {
    files: /\.rb$/,
    skipped: HASHES,
    patterns: {
      debugger: /\bbinding\.pry\b|^\s*(?:byebug|debugger)\s*$/,
      eval: BARE_EVAL,
      focused: /^\s*f(?:it|describe)[ (]+["'A-Z]/,
      skipped: /^\s*x(?:it|describe)[ (]/,
    },
  },
  { files: /\.php$/, skipped: SLASHES, patterns: { eval: BARE_EVAL, skipped: /->markTestSkipped\(/ } },
  { files: /_test\.go$/, skipped: SLASHES, patterns: { skipped: /\b[tb]\.Skip(?:f|Now)?\(/ } },
  { files: /\.rs$/, skipped: SLASHES, patterns: { skipped: /#\[ignore\b/ } },
  { files: /\.(?:java|kt)$/, skipped: SLASHES, patterns: { skipped: /@Disabled\b/ } },
];

const PROSE = /\.(?:md|mdx|markdown|txt|rst|adoc|org|tex|patch|diff)$|\/(?:README|CHANGELOG|LICENSE|NOTES)$/i;
const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |\r?$)/;
const JUSTIFIED = /(?:\/\/|\/\*|#|--).*\bjustified:/i;
const MAX_CHARACTERS = 1024 * 1024;
const MAX_LINE = 1000;

/** The first line of each kind in each write. */
export function lintWrites(writes: Write[]): Lint[] {
  return writes.flatMap(({ path, added = "" }) => PROSE.test(path) ? [] : lint(path, added.slice(0, MAX_CHARACTERS)));
}

function lint(path: string, text: string): Lint[] {
  const language = LANGUAGES.find(({ files }) => files.test(path));
  const lines = text.split("\n");
  const code = language ? text.replace(language.skipped, blank).split("\n") : lines;
  const isMarked = (at: number) => JUSTIFIED.test(code[at]?.slice(0, MAX_LINE) ?? "");
  // A comment on a line of its own speaks of the next one.
  const isJustified = (at: number) => isMarked(at) || (isMarked(at - 1) && /^\s*[/#]/.test(code[at - 1] ?? ""));
  const patterns = Object.entries({ conflict: CONFLICT_MARKER, ...language?.patterns }) as [LintKind, RegExp][];
  return patterns.flatMap(([kind, pattern]) => {
    const at = (kind === "conflict" ? lines : code)
      .findIndex((line, at) => pattern.test(line.slice(0, MAX_LINE)) && !isJustified(at));
    return at < 0 ? [] : { path, line: lines[at]?.trim() ?? "", ...LINT_WORDS[kind] };
  });
}

/** Empties a comment or string but keeps its lines, a string's quotes, and the fact that a comment justifies. */
function blank(skipped: string): string {
  const breaks = skipped.replace(/[^\n]+/g, "");
  if (/^["'`]/.test(skipped)) return `""${breaks}`;
  return /\bjustified:/i.test(skipped) ? `// justified:${breaks}` : breaks;
}
