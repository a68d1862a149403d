/** The places where a hook refuses something. */
import type { Hook } from "../hooks.ts";
import { specifierOf } from "../syntax/imports.ts";
import type { Node } from "../syntax/module.ts";
import { isFunction, keyOf, ofType, textOf } from "../syntax/nodes.ts";
import { constantsIn, originsOf, propertyOrigins, returnsOf } from "../syntax/origins.ts";
import { emitterCalls, isInEmitter } from "./findings.ts";
import { haltingField } from "./outputs.ts";
import { exitsIn, isRefusingStatus } from "./streams.ts";

export interface Rejection {
  node: Node;
  /** It has one of the four shapes that an MCP guard's policies are made from. */
  isKnown: boolean;
}

/** The shared emitter can refuse for anyone, so it counts only by the severity that this hook hands it. */
export function rejectionsOf(hook: Hook): Rejection[] {
  const { nodes, callers, refusals, outputs } = hook;
  const returned = nodes.filter(isFunction).flatMap(returnsOf).flatMap((value) => originsOf(value));
  const returning = (key: string, test: (value: unknown) => boolean) =>
    ofType([...new Set(returned)], "ObjectExpression").flatMap(({ properties }) => ofType(properties, "Property"))
      .filter((property) => key === keyOf(property) && constantsIn(originsOf(property.value)).some(test));

  const known = [
    ...refusals.filter(({ literal }) => !isInEmitter(literal)).map(({ node }) => node),
    ...returning("isError", (value) => value === true),
    ...emitterCalls(hook).filter((call) =>
      propertyOrigins(call.arguments[0]!, "severity", callers).some((origin) => textOf(origin) === "block")
    ),
  ];
  const unknown = [
    ...outputs.flatMap((output) => haltingField(output)?.value ?? []),
    ...returning("exitCode", isRefusingStatus),
    ...returning("decision", (value) => value === "block" || value === "deny"),
    ...returning("permissionDecision", (value) => value === "deny"),
  ];
  return [...known, ...unknown].filter((node) => !isInEmitter(node)).map((node) => ({
    node,
    isKnown: known.some((each) => each === node),
  }));
}

/** Whether nothing in a hook, or in the emitter that it uses, looks like a way to refuse or to ask. */
export function onlyObserves(hook: Hook): boolean {
  const own = hook.nodes.filter((node) => /^(?:deny|block|ask)$/.test(textOf(node) ?? "") && !isInEmitter(node));
  const hasOpenExit = exitsIn(hook.nodes).some(({ node, status }) =>
    status && status.type !== "Literal" && !isInEmitter(node)
  );
  const hasPackages = hook.nodes.some((node) =>
    /^(?:@|npm:|jsr:)|hook/.test(specifierOf(node)?.replace(/^\..*/, "") ?? "")
  );
  return !own.length && !hasOpenExit && !hasPackages && !rejectionsOf(hook).length;
}
