/** How a script reads its payload, writes its answer and ends. */
import { ancestorsOf, type Node, type NodeOf } from "../syntax/module.ts";
import { type CallNode, callsOf, dottedName, ofType, textOf } from "../syntax/nodes.ts";
import { constantsIn, originsOf } from "../syntax/origins.ts";

export interface Exit {
  node: CallNode | NodeOf<"AssignmentExpression">;
  status?: Node;
}

const WRITES_DESCRIPTOR = /(?:^|\.)write(?:File)?Sync$/;

export function readsStdin(node: Node): boolean {
  if (node.type === "MemberExpression") return /^(?:process|Deno|Bun)\.stdin$/.test(dottedName(node));
  if (node.type === "ImportSpecifier") return node.local.name === "stdin";
  return textOf(node) === "/dev/stdin" || usesDescriptor(node, /(?:^|\.)read(?:File)?(?:Sync)?$/, 0);
}

export function writesStdout(call: CallNode): boolean {
  return /^console\.(?:log|info)$|(?:^|\.)stdout\.(?:write|end)/.test(dottedName(call.callee)) ||
    usesDescriptor(call, WRITES_DESCRIPTOR, 1);
}

/** Any `error` or `warn` method counts, as a logger from a package cannot be looked into. */
export function writesStderr(call: CallNode): boolean {
  return /\.(?:error|warn)$|(?:^|\.)stderr\.(?:write|end)/.test(dottedName(call.callee)) ||
    usesDescriptor(call, WRITES_DESCRIPTOR, 2) || call.arguments.some((each) => /\.stderr\b/.test(dottedName(each)));
}

export function exitsIn(nodes: Node[]): Exit[] {
  const calls = callsOf(nodes, /^(?:(?:process|Deno)\.)?exit$/).map((node) => ({ node, status: node.arguments[0] }));
  const settings = ofType(nodes, "AssignmentExpression").filter(({ left }) =>
    /^(?:process|Deno)\.exitCode$/.test(dottedName(left))
  );
  return [...calls, ...settings.map((node) => ({ node, status: node.right }))];
}

/** The run of statements that `node` is in. */
export function blockOf(node: Node): Node | undefined {
  return ancestorsOf(node).find(({ type }) => type === "BlockStatement" || type === "SwitchCase" || type === "Program");
}

function usesDescriptor(node: Node, callee: RegExp, descriptor: number): boolean {
  if (node.type !== "CallExpression" || !node.arguments[0] || !callee.test(dottedName(node.callee))) return false;
  return constantsIn(originsOf(node.arguments[0])).includes(descriptor);
}
