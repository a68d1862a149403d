/** The six-field findings that a script hands to an emitter. */
import type { Fault } from "../finding.ts";
import { type HookScript, inCode } from "../hooks.ts";
import { moduleOf, type Node } from "../syntax/module.ts";
import { type CallNode, callsOf, ofType, textOf } from "../syntax/nodes.ts";
import { originsOf, propertyOrigins } from "../syntax/origins.ts";
import { targetsOf } from "../syntax/reach.ts";
import { fieldOf, shapeOf } from "./outputs.ts";

const FIELDS = ["severity", "what_happened", "why", "agent_must_report", "agent_must_wait", "user_summary"];
const EMITTER_NAME = /(?:^|\.)(?:emit|instructAndWait)$/;

export function isInEmitter(node: Node): boolean {
  return /(?:^|\/)instruct-and-wait\.\w+$/.test(moduleOf(node).file);
}

/** The calls of the shared emitter under any name, and of a function that has an emitter's name and gets a finding. */
export function emitterCalls({ nodes }: HookScript): CallNode[] {
  const byName = new Set(callsOf(nodes, EMITTER_NAME));
  return ofType(nodes, "CallExpression").filter((call) => {
    const [finding] = call.arguments;
    if (!finding || isInEmitter(call)) return false;
    return targetsOf(call.callee).some(isInEmitter) ||
      byName.has(call) && ["what_happened", "severity"].some((key) => propertyOrigins(finding, key).length > 0);
  });
}

export function* checkFindingFields(hook: HookScript): Generator<Fault> {
  for (const call of emitterCalls(hook)) {
    const isShared = targetsOf(call.callee).some(isInEmitter);
    const objects = ofType(originsOf(call.arguments[0]!, hook.callers), "ObjectExpression");
    for (const shape of objects.map((object) => shapeOf(object, hook.callers))) {
      const isFinding = fieldOf(shape, "what_happened") ??
        (isShared && (objects.length === 1 || fieldOf(shape, "severity")));
      const lacking = FIELDS.filter((name) => {
        const field = fieldOf(shape, name);
        return field
          ? isEmpty(field.value) && shape.fields.filter(({ path }) => path === name).length === 1
          : !shape.isOpen;
      });
      if (!isFinding || !lacking.length) continue;
      const severities = fieldOf(shape, "severity")?.constants ?? [];
      const isMild = severities.length > 0 &&
        !severities.some((each) => each === "block" || each === "halt-and-report");
      yield {
        ...inCode(hook, shape.object),
        rule: "incomplete-finding",
        severity: isMild ? "warning" : "error",
        message: `This finding has no ${lacking.join(", ")}, so the agent or the user gets a report with a hole in it.`,
        fix: `Fill in all of ${FIELDS.join(", ")}.`,
      };
    }
  }
}

function isEmpty(value: Node): boolean {
  if (value.type === "ArrayExpression") return !value.elements.length;
  return textOf(value)?.trim() === "" || value.type === "Literal" && value.raw === "null";
}
