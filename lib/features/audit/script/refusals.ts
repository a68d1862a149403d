/** The exits by which a script refuses. */
import { type Node, type NodeOf, sourceOf } from "../syntax/module.ts";
import { ofType } from "../syntax/nodes.ts";
import { type Callers, originsOf } from "../syntax/origins.ts";
import { conditionsOf } from "./control_flow.ts";
import { type Exit, exitsIn } from "./streams.ts";

/** An exit with a status that refuses, and the literal that the status comes from. */
export interface Refusal extends Exit {
  literal: NodeOf<"Literal">;
}

export function refusalsIn(nodes: Node[], callers: Callers): Refusal[] {
  return exitsIn(nodes).flatMap((exit) => {
    const statuses = ofType(exit.status ? originsOf(exit.status, callers) : [], "Literal");
    const refusing = statuses.filter(({ value }) => isRefusingStatus(value) && !isHandledEarlier(exit, value));
    return refusing.map((literal) => ({ ...exit, literal }));
  });
}

/** From 128 up, a status reports a signal. */
export function isRefusingStatus(value: unknown): boolean {
  return typeof value === "number" && value >= 2 && value < 128;
}

/** An earlier branch, such as `if (status === 2) …`, leaves with this value, so it never gets to this exit. */
function isHandledEarlier({ node, status }: Exit, value: unknown): boolean {
  const comparison = `${sourceOf(status!)} === ${value}`;
  const passed = conditionsOf(node).filter(({ isNegated }) => isNegated);
  return passed.some(({ test }) => sourceOf(test).split("||").some((part) => part.trim() === comparison));
}
