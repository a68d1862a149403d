import type { Tree } from "@lezer/common";
import * as z from "zod/mini";
import { oneLine } from "../../base/text.ts";
import { childrenOf, type Declaration, type Grammar, type SyntaxNode, textOf } from "./grammars/grammar.ts";

const definitionSchema = () =>
  z.object({
    /** Empty for a line that only heads its members. */
    name: z.string(),
    line: z.number(),
    signature: z.string(),
    isPublic: z.boolean(),
    /** It is reached through a value, as a method is. */
    isMember: z.boolean(),
    /** The index of the definition that holds it. */
    parent: z.optional(z.number()),
  });

export type Definition = z.infer<ReturnType<typeof definitionSchema>>;

/** What one file defines and uses. */
export const outlineSchema = () =>
  z.object({
    definitions: z.array(definitionSchema()),
    /** The names that it uses, each with how often. One that follows a `.`, `::` or `->` starts with a dot. */
    uses: z.array(z.tuple([z.string(), z.number()])),
    /** The words of its imports. One from a quoted path starts with a slash, as it can only name a module. */
    imports: z.array(z.string()),
  });

export type Outline = z.infer<ReturnType<typeof outlineSchema>>;

const MAX_SIGNATURE = 160;
const MAX_DEPTH = 12;

export function outlineOf(text: string, grammar: Grammar): Outline {
  const tree = grammar.parser.parse(grammar.simplify?.(text) ?? text);
  const lineAt = lineFinder(text);
  const definitions: Definition[] = [];
  const named = new Set<number>();
  const exported = new Set(grammar.exports?.(tree.topNode, text));

  const add = (declaration: Declaration, parent: number | undefined): number => {
    const { from, isMember = parent !== undefined } = declaration;
    const name = textOf(declaration.name, text);
    if (declaration.name) named.add(declaration.name.from);
    const last = definitions.at(-1);
    const isOverload = name && last?.name === name && last.parent === parent && !declaration.isMember;
    if (isOverload) return definitions.length - 1;
    const isPublic = declaration.isPublic || (!isMember && exported.has(name));
    const signature = signatureOf(declaration, tree, text);
    return definitions.push({ name, line: lineAt(from), signature, isPublic, isMember, parent }) - 1;
  };
  const search = (container: SyntaxNode, parent: number | undefined, depth: number) => {
    for (const node of depth < MAX_DEPTH ? childrenOf(container) : []) {
      if (grammar.containers.includes(node.name)) search(node, parent, depth + 1);
      for (const declaration of grammar.declarations(node, text)) {
        const index = add(declaration, parent);
        if (declaration.body) search(declaration.body, index, depth + 1);
      }
    }
  };
  search(tree.topNode, undefined, 0);
  return { definitions, ...namesIn(tree, text, grammar, named) };
}

function namesIn(tree: Tree, text: string, grammar: Grammar, named: Set<number>): Omit<Outline, "definitions"> {
  const uses = new Map<string, number>();
  const imports = new Set<string>();
  for (const node = tree.cursor(); node.next();) {
    if (grammar.isImport(node, text)) {
      for (const [index, part] of text.slice(node.from, node.to).split(/["'`]/).entries()) {
        for (const word of part.match(/[\p{L}\d_$-]+/gu) ?? []) imports.add(index % 2 ? `/${word}` : word);
      }
    }
    if (!grammar.uses.includes(node.name) || named.has(node.from)) continue;
    const before = text.slice(Math.max(0, node.from - 2), node.from);
    const isDotted = before === "::" || (before.endsWith(".") && before !== "..");
    const isMember = isDotted || (grammar.hasArrows && before === "->");
    const name = (isMember ? "." : "") + text.slice(node.from, node.to);
    uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  return { uses: [...uses], imports: [...imports] };
}

/** The declaration's head on one line, without its comments. */
function signatureOf({ from, to, omitted }: Declaration, tree: Tree, text: string): string {
  const end = Math.min(to, (omitted?.to ?? from) + MAX_SIGNATURE * 20);
  let signature = "";
  let at = from;
  tree.iterate({
    from,
    to: end,
    enter(node) {
      const isOmitted = node.from === omitted?.from;
      if (!(isOmitted || node.name.endsWith("Comment")) || node.from < at || node.from >= end) return;
      signature += text.slice(at, node.from) + (isOmitted ? "{ ... }" : "");
      at = node.to;
    },
  });
  const joined = (signature + text.slice(at, end)).replace(/\s+/g, " ");
  return oneLine(joined.replace(/([(<[]) /g, "$1").replace(/,? ([)\]])/g, "$1").replace(/[;: ]+$/, ""), MAX_SIGNATURE);
}

/** Gives the line of an offset. Offsets mostly come in order, so it goes on from the last one. */
function lineFinder(text: string): (offset: number) => number {
  let [at, line] = [0, 1];
  return (offset) => {
    for (; at < offset; at++) if (text[at] === "\n") line++;
    while (at > offset) if (text[--at] === "\n") line--;
    return line;
  };
}
