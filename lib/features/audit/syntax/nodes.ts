/** Small questions about single nodes. */
import { spend } from "../budget.ts";
import { ancestorsOf, childrenOf, type Node, type NodeOf } from "./module.ts";

export type FunctionNode = NodeOf<"FunctionDeclaration" | "FunctionExpression" | "ArrowFunctionExpression">;

export type CallNode = NodeOf<"CallExpression">;

export function isFunction(node: Node): node is FunctionNode {
  return node.type === "FunctionDeclaration" || node.type === "FunctionExpression" ||
    node.type === "ArrowFunctionExpression";
}

export function ofType<Type extends Node["type"]>(nodes: readonly Node[], type: Type): NodeOf<Type>[] {
  spend(nodes.length / 16);
  return nodes.filter((node): node is NodeOf<Type> => node.type === type);
}

/** The function that `node` is in, or else its module's program. */
export function ownerOf(node: Node): Node {
  return ancestorsOf(node).find((each) => isFunction(each) || each.type === "Program") ?? node;
}

/** `node` and everything in it, but for the subtrees that `enters` turns down. */
export function subtree(node: Node, enters: (child: Node, parent: Node) => boolean = () => true): Node[] {
  const nodes = [node];
  for (const each of nodes) for (const child of childrenOf(each)) if (enters(child, each)) nodes.push(child);
  return nodes;
}

/** The name of a property that is defined or read, if it is written out. */
export function keyOf(node: Node): string | undefined {
  if (node.type !== "Property" && node.type !== "MemberExpression") return undefined;
  const key = node.type === "Property" ? node.key : node.property;
  if (key.type === "Literal") return String(key.value);
  return key.type === "Identifier" && !node.computed ? key.name : undefined;
}

/** A name such as `process.stdout.write`. A part that is no name is left empty. */
export function dottedName(node: Node): string {
  spend(1);
  if (node.type === "Identifier") return node.name;
  if (node.type === "ChainExpression") return dottedName(node.expression);
  if (node.type === "SequenceExpression") return dottedName(node.expressions.at(-1)!);
  return node.type === "MemberExpression" ? `${dottedName(node.object)}.${keyOf(node) ?? ""}` : "";
}

export function callsOf(nodes: readonly Node[], callee: RegExp): CallNode[] {
  return ofType(nodes, "CallExpression").filter((call) => callee.test(dottedName(call.callee)));
}

/** The text of a string, or of a fixed part of a template. */
export function textOf(node: Node): string | undefined {
  if (node.type === "TemplateElement") return node.value.cooked ?? undefined;
  return node.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

export function contains(outer: Node, inner: Node): boolean {
  return outer === inner || ancestorsOf(inner).includes(outer);
}

/** Keeps what a function gave for each node. */
export function perNode<Key extends Node, Result>(compute: (node: Key) => Result): (node: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (node) => {
    if (!results.has(node)) results.set(node, compute(node));
    return results.get(node)!;
  };
}
