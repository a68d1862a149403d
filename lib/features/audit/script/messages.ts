/** The words that a script prints. */
import type { Node } from "../syntax/module.ts";
import { type CallNode, textOf } from "../syntax/nodes.ts";
import { type Callers, originsOf } from "../syntax/origins.ts";

const DEPTH_LIMIT = 12;

/** The fixed parts of the text that a call is given. */
export function wordsIn(call: CallNode, callers?: Callers): string[] {
  return call.arguments.flatMap((argument) => partsOf(argument, callers, 0)).flatMap((part) => textOf(part) ?? []);
}

/** The fixed text that a call's output starts with, if all its forms start with fixed text. */
export function openingsOf({ arguments: [first] }: CallNode, callers: Callers): string[] | undefined {
  const openings = (first ? originsOf(first, callers) : []).map((origin) => textOf(leftmost(origin)));
  return openings.every((opening) => opening !== undefined) ? openings : undefined;
}

function leftmost(text: Node): Node {
  if (text.type === "BinaryExpression") return leftmost(text.left);
  return text.type === "TemplateLiteral" ? text.quasis[0]! : text;
}

function partsOf(text: Node, callers: Callers | undefined, depth: number): Node[] {
  if (depth > DEPTH_LIMIT) return [];
  return originsOf(text, callers).flatMap((origin) => {
    if (origin.type === "TemplateLiteral") return origin.quasis;
    if (origin.type !== "BinaryExpression") return [origin];
    return [origin.left, origin.right].flatMap((side) => partsOf(side, callers, depth + 1));
  });
}
