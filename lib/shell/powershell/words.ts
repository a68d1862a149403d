/** PowerShell's words, spelled for a POSIX shell. */
import { shellWord } from "../../base/text.ts";
import type { Piece, Word } from "./syntax.ts";

/** No translated command sets this variable, so the shell reader takes its value for unknown. */
export const UNKNOWN_WORD = '"$unknown"';

/** The word's text, if nothing in it is expanded. */
export function literalOf(word: Word = []): string | undefined {
  const texts = word.flatMap((piece) => piece.kind === "text" ? [piece.text] : []);
  return texts.length === word.length ? texts.join("") : undefined;
}

/** PowerShell's own variables ignore case, and are not the environment's. */
export function variableName(name: string): string {
  const plain = name.replace(/\W/g, "_");
  if (/^env:[a-z_]/i.test(name)) return plain.slice("env:".length);
  return /^(?:home|pwd)$/i.test(name) ? name.toUpperCase() : `ps_${plain.toLowerCase()}`;
}

/** An argument of a native program, in which only unquoted text is a pattern. */
export function nativeWord(word: Word): string {
  return spell(word, ({ text, isQuoted }) => isQuoted ? shellWord(text) : pattern(text));
}

/** A cmdlet's path, where a backslash is a slash, and where `~` and wildcards work inside quotes too. */
export function pathWord(word: Word, hasWildcards = true): string {
  return spell(word, ({ text }) => {
    const path = text.replaceAll("\\", "/");
    return hasWildcards
      ? pattern(path)
      : path.split("/").map((name) => name === "~" ? name : name && shellWord(name)).join("/");
  });
}

function pattern(text: string): string {
  return text.replace(/[^\w*?[\]~/.-]+/g, shellWord);
}

function spell(word: Word, spellText: (piece: Extract<Piece, { kind: "text" }>) => string): string {
  const spellings = word.map((piece) => {
    if (piece.kind === "text") return piece.text && spellText(piece);
    return piece.kind === "variable" ? `"$${variableName(piece.name)}"` : UNKNOWN_WORD;
  });
  return spellings.join("") || "''";
}
