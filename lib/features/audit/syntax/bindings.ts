/** Which declaration a name refers to, and what a module exports. */
import { append } from "../lists.ts";
import { ancestorsOf, moduleOf, type Node, type NodeOf, parentOf } from "./module.ts";
import { dottedName, isFunction, keyOf, ofType, ownerOf, perNode } from "./nodes.ts";

type Identifier = NodeOf<"Identifier">;

const BLOCKS = ["Program", "BlockStatement", "ForStatement", "ForOfStatement", "ForInStatement", "SwitchStatement"];

/** The identifier that declares the name, or `undefined` for a global. */
export function declarationOf(use: Identifier): Identifier | undefined {
  const ancestors = ancestorsOf(use);
  const scopes = scopesOf(ancestors.at(-1)!);
  for (const ancestor of ancestors) {
    const declaration = scopes.get(ancestor)?.get(use.name);
    if (declaration) return declaration;
  }
}

/** The assignments to a declared name or to a property below it, such as `out = …` and `out.reason = …`. */
export function assignmentsTo(declaration: Identifier): NodeOf<"AssignmentExpression">[] {
  return assignmentsOf(moduleOf(declaration).program).get(declaration) ?? [];
}

/** A module's exports by name. `default` is also CommonJS's whole `module.exports`, and `*` holds `export *`. */
export const exportsOf = perNode((program: Node) => {
  const exports = new Map<string, Node[]>();
  const add = (name: string, node: Node) => append(exports, name, node);
  for (const node of moduleOf(program).nodes) {
    if (node.type === "ExportDefaultDeclaration") add("default", node.declaration);
    else if (node.type === "ExportAllDeclaration") add("*", node);
    else if (node.type === "ExportSpecifier") add(dottedName(node.exported), node);
    else if (node.type === "ExportNamedDeclaration" && node.declaration) {
      for (const name of declaredBy(node.declaration)) add(name.name, name);
    } else if (node.type === "AssignmentExpression") {
      const target = dottedName(node.left);
      if (target === "module.exports") add("default", node.right);
      else if (/^(?:module\.)?exports\.\w+$/.test(target)) add(keyOf(node.left)!, node.right);
    }
  }
  return exports;
});

/** Whether an identifier stands for a value, as opposed to naming a property or a declaration. */
export function isReference(node: Identifier): boolean {
  const parent = parentOf(node);
  if (parent?.type === "MemberExpression") return parent.computed || parent.object === node;
  if (parent?.type === "Property" && parent.key === node && !parent.computed) return false;
  return declarationOf(node) !== node;
}

const scopesOf = perNode((program: Node) => {
  const scopes = new Map<Node, Map<string, Identifier>>();
  const declare = (scope: Node, names: Identifier[]) => {
    if (!scopes.has(scope)) scopes.set(scope, new Map());
    for (const name of names) scopes.get(scope)!.set(name.name, name);
  };
  for (const node of moduleOf(program).nodes) {
    if (isFunction(node)) declare(node, node.params.flatMap(namesIn));
    if (node.type === "CatchClause") declare(node, namesIn(node.param));
    const names = declaredBy(node);
    if (!names.length) continue;
    const isHoisted = node.type === "VariableDeclaration" && node.kind === "var";
    declare(isHoisted ? ownerOf(node) : ancestorsOf(node).find(({ type }) => BLOCKS.includes(type))!, names);
  }
  return scopes;
});

const assignmentsOf = perNode((program: Node) => {
  const assignments = new Map<Identifier, NodeOf<"AssignmentExpression">[]>();
  for (const assignment of ofType(moduleOf(program).nodes, "AssignmentExpression")) {
    let target: Node = assignment.left;
    while (target.type === "MemberExpression") target = target.object;
    const declaration = target.type === "Identifier" ? declarationOf(target) : undefined;
    if (declaration) append(assignments, declaration, assignment);
  }
  return assignments;
});

function declaredBy(node: Node): Identifier[] {
  if (node.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => namesIn(id));
  if (node.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local);
  return node.type === "FunctionDeclaration" || node.type === "ClassDeclaration" ? namesIn(node.id) : [];
}

function namesIn(pattern: Node | null | undefined): Identifier[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern];
    case "ObjectPattern":
      return pattern.properties.flatMap(namesIn);
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "Property":
      return namesIn(pattern.value);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}
