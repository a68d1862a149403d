/** The code that can run from a starting point, so that a shared helper counts only for the hooks that use it. */
import { append } from "../lists.ts";
import { isReference } from "./bindings.ts";
import { importedBy } from "./imports.ts";
import { type Module, type Node, parentOf, sourceOf } from "./module.ts";
import { type CallNode, dottedName, isFunction, ofType, perNode, subtree } from "./nodes.ts";
import { type Callers, originsOf } from "./origins.ts";

/** A script with all that it can run. */
export interface Code {
  module: Module;
  nodes: Node[];
  callers: Callers;
}

const MAIN_GUARD = /require\.main|import\.meta\.(?:main|url)|process\.argv\[1\]|^is(?:Main|Direct|Entry|Cli)/;

export function codeOf(module: Module): Code {
  const nodes = [...new Set([...module.nodes, ...closure(module.nodes, true)])];
  return { module, nodes, callers: callersIn(nodes) };
}

export function callersIn(nodes: Node[]): Callers {
  const callers = new Map<Node, CallNode[]>();
  for (const call of ofType(nodes, "CallExpression")) {
    for (const target of targetsOf(call.callee)) append(callers, target, call);
  }
  return callers;
}

/** `start`'s own nodes, and those of every function that it can call. */
export function reachOf(start: Node): Node[] {
  return closure(ownNodes(start), false);
}

/** The functions and classes that a name stands for. */
export const targetsOf = perNode((node: Node): Node[] =>
  originsOf(node).filter((origin) => isFunction(origin) || origin.type === "ClassDeclaration")
);

function closure(start: Node[], entersModules: boolean): Node[] {
  const units = new Set(start.flatMap(unitsUsedBy));
  const nodes = [start];
  for (const unit of units) {
    if (unit.type === "Program" && !entersModules) continue;
    nodes.push(ownNodes(unit));
    for (const used of usedByUnit(unit)) units.add(used);
  }
  return nodes.flat();
}

/** The functions, classes and modules that a node names. */
export const unitsUsedBy = perNode((node: Node): Node[] => {
  const isName = node.type === "MemberExpression" || node.type === "Identifier" && isReference(node);
  if (isName) return targetsOf(node);
  const imported = importedBy(node);
  return imported ? [imported.program] : [];
});

const usedByUnit = perNode((unit: Node) => [...new Set(ownNodes(unit).flatMap(unitsUsedBy))]);

/** What runs when `unit` does, callbacks included. */
const ownNodes = perNode((unit: Node) => subtree(unit, (child) => !runsOnlyByName(child)));

/** A test of whether the module is the script that was started, and not an import of another. */
export function isMainGuard(node: Node): boolean {
  if (node.type !== "IfStatement" || parentOf(node)?.type !== "Program") return false;
  const isEarlyExit = /^!|!==?/.test(sourceOf(node.test)) && !/[^!]===?/.test(sourceOf(node.test));
  return !isEarlyExit && MAIN_GUARD.test(sourceOf(node.test));
}

export function runsOnlyByName(node: Node): boolean {
  switch (node.type) {
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "ExportSpecifier":
    case "ImportSpecifier":
    case "ExportDefaultDeclaration":
      return true;
    case "AssignmentExpression":
      return /^(?:module\.)?exports\b/.test(dottedName(node.left));
    case "IfStatement":
      return isMainGuard(node);
    default:
      return isFunction(node) && parentOf(node)?.type === "VariableDeclarator";
  }
}
