/** The glob qualifiers of zsh, such as the `(N.)` of `*.log(N.)`, which say what kind of file a pattern matches. */

export interface QualifiedPattern {
  /** Without its qualifiers. */
  pattern: string;
  matchesHidden: boolean;
  only?: "files" | "folders";
  /** It leaves out some matches, by their kind, age, size or order. */
  isSelective: boolean;
  /** It changes the names that it matches, as `(:h)` does. */
  changesNames: boolean;
}

/** The parser takes `*(N)` for a Bash group. A group with a `|` or a whole word in it is left to mean that. */
const AFTER_WILDCARD =
  /(?<=(?<!\\)[*?])\(((?:[ND./@^,F=p%*rwxRWXUG-]|[oO][nLlamcdN]|[amcL][MwhmsdkK]?[+-]?\d+|Y\d+|\[[\d,-]+\]|:[a-z])+)\)$/;
const TRANSLATED = /@\(#q([^()]*)\)$/;

/**
 * A parenthesis in a zsh pattern, as a group that the Bash parser accepts. There is none for a qualifier that runs
 * code: `(e:code:)` and `(+function)`.
 */
export function asBashGroup(content: string, endsWord: boolean): string | undefined {
  // A flag such as `(#i)` widens the match in ways that are not followed.
  if (/^#[^q]/.test(content)) return undefined;
  if (!endsWord || content.includes("|")) return `@(${content})`;
  return /e[^\w,]|\+[a-zA-Z_]/.test(content) ? undefined : `@(#q${content.replace(/^#q/, "")})`;
}

export function readQualifiers(word: string): QualifiedPattern {
  const match = TRANSLATED.exec(word) ?? AFTER_WILDCARD.exec(word);
  const [filters = "", modifiers] = (match?.[1] ?? "").split(":");
  const isPlain = !/[\^,]/.test(filters);
  let only: QualifiedPattern["only"];
  if (isPlain && filters.includes(".")) only = "files";
  if (isPlain && filters.includes("/")) only = "folders";
  return {
    pattern: word.slice(0, match?.index),
    matchesHidden: filters.includes("D"),
    only,
    isSelective: !/^(?:[ND]|[oO]\w)*$/.test(filters),
    changesNames: modifiers !== undefined,
  };
}
