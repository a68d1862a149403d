/** Small questions about Lezer's tree of a Python file. */
import type { SyntaxNode } from "@lezer/common";
import { spend } from "../../budget.ts";

export interface PythonFile {
  textOf(node: SyntaxNode): string;
  /** The mark that ties what follows to the node's line. */
  markOf(node: SyntaxNode): string;
  /** The parameters of the file's own functions, which place a call's keyword arguments. */
  parameters: Map<string, string[]>;
}

/** The names that Python allows and JavaScript reserves, or that the rules give a meaning. */
const RESERVED = new Set(
  `arguments case catch console const debugger default delete do enum eval export exports extends false function
  implements instanceof interface let module new null package private process protected public require static super
  switch this throw true typeof undefined var void`.split(/\s+/),
);
const PUNCTUATION = new Set(["(", ")", "[", "]", "{", "}", ",", ";"]);

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child.name !== "Comment") children.push(child);
  }
  spend(1 + children.length);
  return children;
}

/** The comma-separated items between a node's brackets, each as its run of nodes. */
export function itemsOf(node: SyntaxNode): SyntaxNode[][] {
  const items: SyntaxNode[][] = [[]];
  for (const child of childrenOf(node)) {
    if (child.name === ",") items.push([]);
    else if (!PUNCTUATION.has(child.name)) items.at(-1)!.push(child);
  }
  return items.filter((item) => item.length > 0);
}

export function isExpression({ name }: SyntaxNode): boolean {
  return /Expression$|String$|^(?:VariableName|Number|Boolean|None)$/.test(name);
}

export function nameOf(node: SyntaxNode, file: PythonFile): string {
  return identifier(file.textOf(node));
}

export function identifier(name: string): string {
  return RESERVED.has(name) ? `${name}$` : name;
}
