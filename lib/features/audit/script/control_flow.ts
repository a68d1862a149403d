/** What has to hold for a place in a script to be reached. */
import { ancestorsOf, type Node } from "../syntax/module.ts";
import { isFunction, ofType } from "../syntax/nodes.ts";
import { exitsIn } from "./streams.ts";

export interface Condition {
  test: Node;
  /** The place is reached when the test fails, as after an early return. */
  isNegated: boolean;
}

/** The tests in its function that decide whether `site` is reached, in the order of the source. */
export function conditionsOf(site: Node): Condition[] {
  const conditions: Condition[] = [];
  let child = site;
  for (const parent of ancestorsOf(site)) {
    if (isFunction(parent)) break;
    if ("test" in parent && parent.test && parent.test !== child) {
      conditions.push({ test: parent.test, isNegated: "alternate" in parent && parent.alternate === child });
    } else if (parent.type === "LogicalExpression" && parent.right === child) {
      conditions.push({ test: parent.left, isNegated: parent.operator !== "&&" });
    } else if (parent.type === "BlockStatement" || parent.type === "Program") {
      for (const { test, consequent, end } of ofType(parent.body, "IfStatement")) {
        if (end <= child.start && leaves(consequent)) conditions.push({ test, isNegated: true });
      }
    }
    child = parent;
  }
  return conditions.sort((a, b) => a.test.start - b.test.start);
}

export function isInCatch(node: Node): boolean {
  return ancestorsOf(node).some(({ type }) => type === "CatchClause");
}

/** Whether control never goes on to the statement after this one. */
export function leaves(statement: Node | undefined): boolean {
  switch (statement?.type) {
    case "BlockStatement":
      return leaves(statement.body.at(-1));
    case "SwitchCase":
      return leaves(statement.consequent.at(-1));
    case "ExpressionStatement":
      return statement.expression.type === "CallExpression" && exitsIn([statement.expression]).length > 0;
    case "ReturnStatement":
    case "ThrowStatement":
    case "ContinueStatement":
      return true;
    default:
      return false;
  }
}
