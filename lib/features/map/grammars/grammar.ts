import type { Parser, SyntaxNode } from "@lezer/common";

export type { SyntaxNode };

/** Something that a node of the syntax tree defines. */
export interface Declaration {
  /** Absent for what only heads its members, such as Rust's `impl`. */
  name?: SyntaxNode | null;
  /** The range of its signature. */
  from: number;
  to: number;
  /** A part of that range to leave out, as the fields in `typedef struct { ... } cart`. */
  omitted?: SyntaxNode;
  isPublic: boolean;
  /** It is reached through a value, although it stands at the top of the file, as a Go method does. */
  isMember?: boolean;
  /** The node that holds its members. */
  body?: SyntaxNode | null;
}

/** What the map needs to know about a language. */
export interface Grammar {
  parser: Parser;
  /** The types of the nodes that are looked through in search of declarations. */
  containers: string[];
  /** The types of the nodes that use a name. */
  uses: string[];
  /** `->` reaches a member, as `.` does. */
  hasArrows?: boolean;
  /** The text without what would mislead the parser. Every offset stays as it is. */
  simplify?(text: string): string;
  declarations(node: SyntaxNode, text: string): Declaration[];
  /** The names that a file makes public apart from their declarations. */
  exports?(file: SyntaxNode, text: string): string[];
  /** Whether a node names other modules or what is taken from them. */
  isImport(node: { name: string; from: number }, text: string): boolean;
}

export function textOf(node: SyntaxNode | null | undefined, text: string): string {
  return node ? text.slice(node.from, node.to) : "";
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The first child of one of these types. */
export function childOf(node: SyntaxNode | null | undefined, ...types: string[]): SyntaxNode | undefined {
  return node ? childrenOf(node).find(({ name }) => types.includes(name)) : undefined;
}
