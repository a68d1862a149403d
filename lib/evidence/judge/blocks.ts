/** The blocks of code around each token, by braces or by indentation. */
import { type CodeToken, codeTokensOf, nesting } from "../findings/tokens.ts";

export interface Block {
  /** The tokens that open it, such as `if ( slow )`. */
  head: string;
  /** A decorator or an attribute stands before it. */
  isAnnotated?: boolean;
  /** It is a `try` with a `catch`. */
  isCaught?: boolean;
  /** It is an `if` with an `else`. */
  hasElse?: boolean;
  /** Where it first has a bare `return` or `continue`, by itself or as all that an `if` does. */
  leftAt?: number;
}

/** A line, or a part of one that ends in a brace or a semicolon. */
interface Clause {
  tokens: CodeToken[];
  depth: number;
}

const BY_INDENTATION = /\.(?:py|rb|exs?|lua|jl|nim|cr)$/;
const ANNOTATION = /^(?:@|# \[|\[ [A-Z])/;
const CATCHES = /^(?:catch|except|rescue)\b/;
const EXIT = /^(?:if\b.*[):] )?(?:return|continue|break|exit)(?: None| 0| Ok \( \( \) \))?(?: (?:if|unless) .*)?$/;

/** By each token's position in the text, outermost first. The last block is what precedes the token in its clause. */
export function blocksAround(path: string, text: string): Map<number, Block[]> {
  const tokens = codeTokensOf(path, text);
  const clauses = BY_INDENTATION.test(path) ? indentedClauses(tokens, text) : bracedClauses(tokens);
  const around = new Map<number, Block[]>();
  const open: (Block & { depth: number })[] = [{ head: "", depth: -Infinity }];
  for (const { tokens, depth } of clauses) {
    const head = tokens.map((token) => token.text).join(" ");
    const previous = open.at(-1)!;
    const sibling = open.find((block) => block.depth === depth);
    while (open.at(-1)!.depth >= depth) open.pop();
    const parent = open.at(-1)!;
    if (sibling && CATCHES.test(head) && /^(?:try|begin)\b/.test(sibling.head)) sibling.isCaught = true;
    if (sibling && /^(?:else|elif)\b/.test(head)) sibling.hasElse = true;
    if (EXIT.test(head)) {
      const isAllOfIf = previous === parent && /^if\b/.test(parent.head);
      (isAllOfIf ? open.at(-2)! : parent).leftAt ??= tokens[0]!.from;
    }
    const outer = [...open];
    open.push({ head, depth, isAnnotated: ANNOTATION.test(sibling?.head ?? "") });
    const withOwn = [...open];
    for (const [index, { from }] of tokens.entries()) around.set(from, index ? withOwn : outer);
  }
  return around;
}

function indentedClauses(tokens: CodeToken[], text: string): Clause[] {
  const clauses: Clause[] = [];
  let brackets = 0;
  for (const token of tokens) {
    const current = clauses.at(-1)?.tokens;
    if (current && (brackets > 0 || current.at(-1)!.line === token.line)) current.push(token);
    else clauses.push({ tokens: [token], depth: token.from - text.lastIndexOf("\n", token.from) });
    brackets += nesting(token);
  }
  return clauses;
}

function bracedClauses(tokens: CodeToken[]): Clause[] {
  const clauses: Clause[] = [];
  let current: CodeToken[] | undefined;
  let depth = 0;
  for (const token of tokens) {
    if (token.kind === "mark" && "{};".includes(token.text)) {
      depth += nesting(token);
      current = undefined;
    } else if (current && current.at(-1)!.line === token.line) {
      current.push(token);
    } else {
      current = [token];
      clauses.push({ tokens: current, depth });
    }
  }
  return clauses;
}
