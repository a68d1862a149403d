/** Follows a value back to the expressions that it can come from, across names, properties, calls and modules. */
import { spend } from "../budget.ts";
import { assignmentsTo, declarationOf, exportsOf } from "./bindings.ts";
import { importedBy } from "./imports.ts";
import { type Node, type NodeOf, parentOf } from "./module.ts";
import { type CallNode, dottedName, type FunctionNode, isFunction, keyOf, ofType, perNode, subtree } from "./nodes.ts";

/** The calls of each function within one script. With them, a parameter is followed to its arguments. */
export type Callers = ReadonlyMap<Node, CallNode[]>;

/** Enough for any honest script; a hostile one gets an unknown value, not an endless search. */
const STEP_LIMIT = 1000;
const DEPTH_LIMIT = 60;

/** Where the trail ends is an origin too, so that an unknown value is never mistaken for none. A module is its program. */
export function originsOf(node: Node, callers?: Callers): Node[] {
  return [...new Set(new Trace(callers).value(node))];
}

/** The origins of a property of `node`'s value. */
export function propertyOrigins(node: Node, key: string, callers?: Callers): Node[] {
  const trace = new Trace(callers);
  return trace.property(trace.value(node), key);
}

/** The fixed values among some origins. */
export function constantsIn(origins: Node[]): unknown[] {
  return origins.flatMap((node): unknown[] => {
    if (node.type === "Literal") return [node.value];
    if (node.type === "TemplateLiteral" && !node.expressions.length) return [node.quasis[0]?.value.cooked];
    if (node.type === "UnaryExpression" && node.operator === "!" && node.argument.type === "Literal") {
      return [!node.argument.value];
    }
    if (node.type !== "BinaryExpression" || node.operator !== "*") return [];
    const [left, right] = [node.left, node.right].map((side) => ofType(originsOf(side), "Literal")[0]?.value);
    return typeof left === "number" && typeof right === "number" ? [left * right] : [];
  });
}

export const returnsOf = perNode((target: FunctionNode): Node[] => {
  if (target.body.type !== "BlockStatement") return [target.body];
  const own = subtree(target.body, (child) => !isFunction(child));
  return ofType(own, "ReturnStatement").flatMap(({ argument }) => argument ?? []);
});

class Trace {
  readonly #active = new Set<Node>();
  #steps = 0;

  constructor(readonly callers?: Callers) {}

  value(node: Node): Node[] {
    return this.#guarded(node, () => {
      const origins = this.#follow(node);
      return origins.length ? origins : [node];
    });
  }

  property(owners: Node[], key: string): Node[] {
    return owners.flatMap((owner) => this.#guarded(owner, () => this.#propertyOf(owner, key)));
  }

  #guarded(node: Node, follow: () => Node[]): Node[] {
    spend(1);
    if (this.#active.has(node) || this.#active.size > DEPTH_LIMIT || ++this.#steps > STEP_LIMIT) return [];
    this.#active.add(node);
    const origins = follow();
    this.#active.delete(node);
    return origins;
  }

  #all(nodes: readonly (Node | null | undefined)[]): Node[] {
    return nodes.flatMap((node) => node ? this.value(node) : []);
  }

  #follow(node: Node): Node[] {
    switch (node.type) {
      case "Identifier":
        return this.#variable(node);
      case "ConditionalExpression":
        return this.#all([node.consequent, node.alternate]);
      case "LogicalExpression":
        return this.#all([node.left, node.right]);
      case "SequenceExpression":
        return this.#all(node.expressions.slice(-1));
      case "AwaitExpression":
        return this.value(node.argument);
      case "ChainExpression":
        return this.value(node.expression);
      case "MemberExpression":
        return this.property(this.value(node.object), keyOf(node) ?? "");
      case "ExportSpecifier": {
        const source = this.#module(parentOf(node)!);
        return source.length ? this.property(source, dottedName(node.local)) : this.value(node.local);
      }
      case "CallExpression":
        if (dottedName(node.callee) === "Object.freeze") return this.#all(node.arguments);
        return [...this.#module(node), ...this.#all(this.value(node.callee).filter(isFunction).flatMap(returnsOf))];
      default:
        return this.#module(node);
    }
  }

  #module(node: Node): Node[] {
    const program = importedBy(node)?.program;
    return program ? [program, ...this.#all(exportsOf(program).get("default") ?? []).filter(isFunction)] : [];
  }

  #variable(use: NodeOf<"Identifier">): Node[] {
    const declaration = declarationOf(use);
    if (!declaration) return [];
    const assigned = assignmentsTo(declaration).filter(({ left }) => left.type === "Identifier");
    return [...this.#bound(declaration), ...this.#all(assigned.map(({ right }) => right))];
  }

  /** What a declared name, or a pattern around it, is given. */
  #bound(pattern: Node): Node[] {
    const parent = parentOf(pattern)!;
    switch (parent.type) {
      case "VariableDeclarator":
        return this.#all([parent.init]);
      case "AssignmentPattern":
        return [...this.#bound(parent), ...this.value(parent.right)];
      case "Property":
        return this.property(this.#bound(parentOf(parent)!), keyOf(parent) ?? "");
      case "ImportSpecifier":
        return this.property(this.#module(parentOf(parent)!), dottedName(parent.imported));
      case "ImportDefaultSpecifier":
      case "ImportNamespaceSpecifier":
        return this.#module(parentOf(parent)!);
      case "ClassDeclaration":
        return [parent];
    }
    if (!isFunction(parent)) return [];
    if (parent.id === pattern) return [parent];
    const index = parent.params.findIndex((param) => param === pattern);
    return this.#all(this.callers?.get(parent)?.map((call) => call.arguments[index]) ?? []);
  }

  #propertyOf(owner: Node, key: string): Node[] {
    if (owner.type === "Program") {
      const exports = exportsOf(owner);
      const named = exports.get(key);
      return named
        ? this.#all(named)
        : this.property(this.#all(["default", "*"].flatMap((name) => exports.get(name) ?? [])), key);
    }
    if (owner.type !== "ObjectExpression") return [];
    spend(owner.properties.length / 4);
    return owner.properties.flatMap((property) => {
      if (property.type === "SpreadElement") return this.property(this.value(property.argument), key);
      return keyOf(property) === key ? this.value(property.value) : [];
    });
  }
}
