/** Tells code from comments and strings in most languages. It knows no grammar, so it never fails on a file. */
import { basename } from "@std/path/posix";

export interface CodeToken {
  kind: "comment" | "string" | "number" | "word" | "mark";
  text: string;
  from: number;
  to: number;
  /** The line on which it begins, counted from 1. */
  line: number;
}

const SLASH_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
const HASH_COMMENT = /(?<![$\\]|\$\{)#.*/;
const DOUBLE = /"(?:[^"\\\n]|\\[^])*"/;
const SINGLE = /'(?:[^'\\\n]|\\[^])*'/;
const TRIPLE = /"""[^]*?"""|'''[^]*?'''/;
const CHARACTER = /'(?:[^'\\\n]|\\.[^'\n]{0,8})'/;
const REGULAR_EXPRESSION = /(?<=[(,=:!&|?[>] ?|return |^\s{0,40})\/(?![*/])(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//;

interface Syntax {
  files: RegExp;
  comments: RegExp[];
  strings: RegExp[];
}

const C_LIKE: Syntax = { files: /./, comments: [SLASH_COMMENT], strings: [TRIPLE, DOUBLE, SINGLE] };

const SYNTAXES: Syntax[] = [
  {
    files: /\.[cm]?[jt]sx?$/,
    comments: [SLASH_COMMENT],
    strings: [DOUBLE, SINGLE, /`(?:[^`\\]|\\[^])*`/, REGULAR_EXPRESSION],
  },
  {
    files: /\.(?:c|cc|cpp|cxx|h|hpp|mm?)$/,
    comments: [SLASH_COMMENT, /# *if +0\b[^]*?# *(?:else|endif)/],
    strings: [DOUBLE, SINGLE],
  },
  { files: /\.go$/, comments: [SLASH_COMMENT], strings: [DOUBLE, CHARACTER, /`[^`]*`/] },
  {
    files: /\.rs$/,
    comments: [SLASH_COMMENT],
    strings: [/\b[bc]?r(?<hashes>#*)"[^]*?"\k<hashes>/, /"(?:[^"\\]|\\[^])*"/, CHARACTER],
  },
  {
    files: /\.(?:pyi?|pyx|rb|rake|exs?|p[lm]|t|[rR]|jl|nim|cr|(?:ba|z)?sh|bats|ps1|tf|ya?ml|toml|cfg|ini|mk)$|^[^.]+$/,
    comments: [HASH_COMMENT],
    strings: [TRIPLE, DOUBLE, SINGLE],
  },
  { files: /\.php$/, comments: [SLASH_COMMENT, /#(?!\[).*/], strings: [DOUBLE, SINGLE] },
  { files: /\.(?:lua|hs|elm|sql)$/, comments: [/--.*/, /\{-[^]*?-\}/], strings: [DOUBLE, SINGLE] },
  { files: /\.(?:vue|svelte|html|xml|astro)$/, comments: [SLASH_COMMENT, /<!--[^]*?-->/], strings: [DOUBLE, SINGLE] },
];

export const SHELL_SCRIPT = /\.(?:(?:ba|z)?sh|bats)$/;

const NUMBER = /\d\w*(?:\.\d\w*)?/;
const WORD = /[\p{L}_$][\p{L}\d_$]*/u;
const MARK = /[=!]==?|[<>]=|[=-]>|&&|\|\||::|:=|\S/;
const KINDS = ["comment", "string", "number", "word"] as const;

export function tokensOf(path: string, text: string): CodeToken[] {
  const tokens: CodeToken[] = [];
  let line = 1;
  let nextBreak = text.indexOf("\n");
  for (const match of text.matchAll(patternFor(path))) {
    while (nextBreak !== -1 && nextBreak < match.index) {
      line++;
      nextBreak = text.indexOf("\n", nextBreak + 1);
    }
    const kind = KINDS.find((name) => match.groups?.[name] !== undefined) ?? "mark";
    tokens.push({ kind, text: match[0], from: match.index, to: match.index + match[0].length, line });
  }
  return tokens;
}

export function codeTokensOf(path: string, text: string): CodeToken[] {
  return tokensOf(path, text).filter(({ kind }) => kind !== "comment");
}

/** The code without its layout and comments. */
export function codeWordsOf(path: string, text: string): string[] {
  return codeTokensOf(path, text).map((token) => token.text);
}

function patternFor(path: string): RegExp {
  const { comments, strings } = SYNTAXES.find(({ files }) => files.test(basename(path))) ?? C_LIKE;
  const group = (name: string, patterns: RegExp[]) => `(?<${name}>${patterns.map(({ source }) => source).join("|")})`;
  const groups = [
    group("comment", comments),
    group("string", strings),
    group("number", [NUMBER]),
    group("word", [WORD]),
  ];
  return new RegExp([...groups, MARK.source].join("|"), "gu");
}

/** By how much a token changes the depth of brackets. */
export function nesting({ kind, text }: CodeToken): number {
  if (kind !== "mark") return 0;
  if ("([{".includes(text)) return 1;
  return ")]}".includes(text) ? -1 : 0;
}

/** The index of the bracket that closes the one at `opening`, or of the last token if none does. */
export function closingOf(tokens: CodeToken[], opening: number): number {
  let depth = 0;
  for (let index = opening; index < tokens.length; index++) {
    depth += nesting(tokens[index]!);
    if (depth <= 0) return index;
  }
  return tokens.length - 1;
}

export function startsLine(tokens: CodeToken[], index: number): boolean {
  return tokens[index]?.line !== tokens[index - 1]?.line;
}
