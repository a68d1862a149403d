/**
 * The parser reads Bash, and macOS runs commands in zsh. Where the parser meets everyday zsh syntax, that part is
 * rewritten as the Bash that does the same, and the script is parsed again.
 */
import { forEachChild, parse, type ParsedScript, type ParseError, type SyntaxNode } from "unbash";
import type { Budget } from "./interpreter/budget.ts";
import { asBashGroup } from "./interpreter/qualifiers.ts";
import { tooDeep } from "./limits.ts";

export interface ParsedSource {
  script: ParsedScript;
  /** The first syntax error that is left, with the text around it. */
  problem?: string;
}

interface Translation {
  /** Applies where a match touches the place of the error. */
  zsh: RegExp;
  bash(match: RegExpExecArray): string | undefined;
}

/** How far from an error its cause is looked for. */
const REACH = 400;

const TRANSLATIONS: Translation[] = [
  // for f (a b) …
  { zsh: /\bfor +(\w+) +\(((?:[^()\n]|\([^()\n]*\))*)\) *;?/g, bash: shortFor },
  // for key value in …
  { zsh: /\bfor +(\w+)(?: +(?!in\b)\w+)+ +in\b/g, bash: ([, name]) => `for ${name} in` },
  // diff =(ls a) =(ls b)
  { zsh: /(?<=\s)=\(/g, bash: () => "<(" },
  // *.log(N), src/(a|b).ts
  { zsh: /(?<![$<>=(]|[?*+@!](?=\([^#]))\(([^()\s;&<>'"`$]+)\)(?=([^\s;&|<>)`])?)/g, bash: globGroup },
  // for f in a b; rm $f
  {
    zsh: /(\bfor +\w+ +in [^;\n]*;) *(?!do\b|\{|if\b|for\b|while\b|case\b)([^\s;][^;\n]*)/g,
    bash: ([, head, body]) => `${head} do ${body}\ndone`,
  },
  // sleep 9 &|
  { zsh: /&\|/g, bash: () => "&" },
  // { … } always { … }
  { zsh: /(?<=\}) +always(?= +\{)/g, bash: () => ";" },
  // () { … }, a function without a name, which runs at once
  { zsh: /(?<=(?:^|[;&|\n]) *)\(\) *(?=\{)/g, bash: () => "" },
];

/** Parses shell text. What neither shell's syntax explains is named as the `problem`. */
export function parseSource(source: string, budget: Budget): ParsedSource {
  let text = source;
  while (true) {
    budget.spendOnText(text.length);
    const script = parse(text);
    const error = firstError(script, text);
    if (!error) return { script };
    const translated = translateAt(error.pos, text) ?? closeBraceGroup(script, text);
    if (translated === undefined) return { script, problem: describe(error, text) };
    text = translated;
  }
}

function firstError({ errors = [], commands }: ParsedScript, text: string): ParseError | undefined {
  if (errors.some(({ message }) => message.includes("depth exceeded"))) throw tooDeep();
  if (errors.length > 0) return errors[0];
  // The parser reports nothing for `ls (#i)a`, where it takes the rest of the line for a comment.
  const cut = commands.find(({ end }) => /^ *\(#/.test(text.slice(end, end + 8)));
  return cut && { message: "unexpected token '('", pos: text.indexOf("(", cut.end) };
}

function translateAt(position: number, text: string): string | undefined {
  const offset = Math.max(0, position - REACH);
  const nearby = text.slice(offset, position + REACH);
  for (const { zsh, bash } of TRANSLATIONS) {
    for (const match of nearby.matchAll(zsh)) {
      const start = offset + match.index;
      const end = start + match[0].length;
      const replacement = start <= position && position <= end ? bash(match) : undefined;
      if (replacement !== undefined) return text.slice(0, start) + replacement + text.slice(end);
    }
  }
}

function shortFor([, name, list = ""]: RegExpExecArray): string {
  // Bash would take a word that starts with `#`, and the rest of its line, for a comment.
  const words = list.replace(/(?<=^|\s)#/g, "\\#");
  return `for ${name} in ${words};`;
}

function globGroup({ 1: content = "", 2: following, index, input }: RegExpExecArray): string | undefined {
  const isTranslated = input[index - 1] === "@";
  return isTranslated ? undefined : asBashGroup(content, following === undefined);
}

/** zsh needs no `;` before the `}` that ends a group, which Bash then takes for an argument. */
function closeBraceGroup(script: ParsedScript, text: string): string | undefined {
  if (!script.errors?.some(({ message }) => message.includes("expected '}'"))) return undefined;
  const pending: SyntaxNode[] = [script];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const brace = node.type === "Command" && node.args.find((arg) => arg.type === "Word" && arg.text === "}");
    if (brace) return `${text.slice(0, brace.pos)}; ${text.slice(brace.pos)}`;
    // A substitution is a script of its own, and is translated when it runs.
    if (node.type !== "Word") forEachChild(node, (child) => pending.push(child));
  }
}

function describe({ message, pos }: ParseError, text: string): string {
  return `${message}, near: ${text.slice(Math.max(0, pos - 30), pos + 30)}`;
}
