/** The JSON objects that a script prints. */
import { assignmentsTo, declarationOf } from "../syntax/bindings.ts";
import { type Node, type NodeOf, parentOf } from "../syntax/module.ts";
import { type CallNode, dottedName, keyOf, ofType } from "../syntax/nodes.ts";
import { type Callers, constantsIn, originsOf } from "../syntax/origins.ts";
import { writesStdout } from "./streams.ts";

type ObjectNode = NodeOf<"ObjectExpression">;

export interface Field {
  /** Dotted, such as `hookSpecificOutput.hookEventName`. */
  path: string;
  value: Node;
  /** The fixed values that it can have. */
  constants: unknown[];
}

export interface Shape {
  object: ObjectNode;
  fields: Field[];
  /** It may have more fields than can be seen. */
  isOpen: boolean;
}

export interface Output extends Shape {
  print: CallNode;
}

export const ENVELOPE = "hookSpecificOutput";
const DEPTH_LIMIT = 5;

export function outputsIn(nodes: Node[], callers: Callers): Output[] {
  return ofType(nodes, "CallExpression").filter(writesStdout).flatMap((print) =>
    ofType(serialisedIn(print.arguments, callers), "ObjectExpression")
      .map((object) => ({ ...shapeOf(object, callers), print }))
  );
}

export function fieldOf({ fields }: Shape, path: string): Field | undefined {
  return fields.find((field) => field.path === path);
}

/** The field by which an output refuses or halts, where it always does. */
export function haltingField({ fields }: Shape): Field | undefined {
  return fields.find(({ path, constants }) => {
    if (path === "continue") return constants.length === 1 && constants[0] === false;
    return /(?:^d|\.permissionD)ecision$/.test(path) &&
      constants.some((value) => value === "deny" || value === "block");
  });
}

/** An object's fields, with those that are spread into it or assigned to it later, and those of its envelope. */
export function shapeOf(object: ObjectNode, callers: Callers): Shape {
  const shape: Shape = { object, fields: [], isOpen: false };
  const seen = new Set<Node>([object]);

  const add = (path: string, value: Node) => {
    shape.fields.push({ path, value, constants: constantsIn(originsOf(value, callers)) });
    if (path === ENVELOPE) include(value, `${ENVELOPE}.`);
  };
  const include = (value: Node, prefix: string) => {
    for (const origin of originsOf(value, callers).filter((origin) => !seen.has(origin))) {
      seen.add(origin);
      if (origin.type === "ObjectExpression") read(origin, prefix);
      else if (origin.type !== "Literal") shape.isOpen = true;
    }
  };
  const read = (source: ObjectNode, prefix: string) => {
    for (const property of source.properties) {
      if (property.type === "SpreadElement") include(property.argument, prefix);
      else if (keyOf(property) === undefined) shape.isOpen = true;
      else add(prefix + keyOf(property), property.value);
    }
    const variable = variableHolding(source);
    if (!variable) return;
    for (const { left, right } of assignmentsTo(variable).filter(({ left }) => left.type === "MemberExpression")) {
      const path = dottedName(left).split(".").slice(1);
      if (path.includes("")) shape.isOpen = true;
      else if (path.length === 1 || path.length === 2 && path[0] === ENVELOPE) add(prefix + path.join("."), right);
    }
  };
  read(object, "");
  return shape;
}

/** The declaration of the variable that an object is given to. */
function variableHolding(object: ObjectNode): NodeOf<"Identifier"> | undefined {
  const parent = parentOf(object);
  if (parent?.type === "VariableDeclarator" && parent.id.type === "Identifier") return parent.id;
  const isAssigned = parent?.type === "AssignmentExpression" && parent.left.type === "Identifier";
  return isAssigned ? declarationOf(parent.left as NodeOf<"Identifier">) : undefined;
}

/** The values that `JSON.stringify` turned into a part of these texts. */
function serialisedIn(texts: Node[], callers: Callers): Node[] {
  const values = new Set<Node>();
  let level = texts;
  for (let depth = 0; depth < DEPTH_LIMIT; depth++) {
    level = [...new Set(level.flatMap((text) => originsOf(text, callers)))].flatMap((origin): Node[] => {
      if (origin.type === "BinaryExpression") return [origin.left, origin.right];
      if (origin.type === "TemplateLiteral") return origin.expressions;
      if (origin.type !== "CallExpression" || !origin.arguments[0]) return [];
      const callee = dottedName(origin.callee);
      if (callee === "JSON.stringify") originsOf(origin.arguments[0], callers).forEach((value) => values.add(value));
      return callee.endsWith(".encode") ? origin.arguments : [];
    });
  }
  return [...values];
}
