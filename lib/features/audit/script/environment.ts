/** How a script reads a variable of its environment, and what it does if that is not set. */
import type { HookScript } from "../hooks.ts";
import { type AuditedRegistration, variableOf } from "../registrations.ts";
import { variablesSetFor } from "../registration/commands.ts";
import { assignmentsTo, declarationOf } from "../syntax/bindings.ts";
import { ancestorsOf, type Node, parentOf, sourceOf } from "../syntax/module.ts";
import { dottedName, isFunction, keyOf, ownerOf, subtree, textOf } from "../syntax/nodes.ts";

/** One or more variables, of which the first that is set counts, as in `env.A || env.B || "."`. */
export interface VariableRead {
  node: Node;
  names: string[];
  /** What stands in for them: nothing, a value that is fixed in the script, or one that it works out. */
  fallback: "none" | "fixed" | "computed";
}

const ENVIRONMENT = /^(?:process\.env|Deno\.env|env)$/;
/** Shell commands that can set any variable. */
const LOADS_VARIABLES = /(?:^|[;&|])[ \t]*(?:source|\.|eval) /m;
const FIXED = /^(?:(?:process|Deno)\.cwd\(\)|__dirname|null|["'].*)$/;
const TESTS = ["LogicalExpression", "ConditionalExpression", "UnaryExpression", "IfStatement", "ArrayExpression"];

export function variableReadsIn(nodes: Node[]): VariableRead[] {
  return nodes.filter(variableIn).flatMap((node) => {
    const choice = ancestorsOf(node).findLast((each) => alternativesOf(each).includes(node)) ?? node;
    const alternatives = alternativesOf(choice);
    if (alternatives.find(variableIn) !== node) return [];
    const names = alternatives.flatMap((each) => variableIn(each) ?? []);
    return [{ node, names, fallback: fallbackOf(choice, alternatives, names) }];
  });
}

/** Whether the harness, the registration, a runner or the script itself gives the variable a value. */
export function isSet(name: string, registration: AuditedRegistration, hook: HookScript): boolean {
  const { language, source } = hook.module;
  if (language === "shell" && LOADS_VARIABLES.test(source)) return true;
  return variablesSetFor(registration.config).includes(name) ||
    variableOf(registration, name) !== undefined ||
    hook.runnersIn(registration).some(({ source }) => source.includes(name)) ||
    hook.module.nodes.some((node) => node.type === "AssignmentExpression" && keyOf(node.left) === name);
}

function variableIn(node: Node): string | undefined {
  const parent = parentOf(node);
  switch (node.type) {
    case "CallExpression":
      return dottedName(node.callee) === "Deno.env.get" ? node.arguments[0] && textOf(node.arguments[0]) : undefined;
    case "MemberExpression": {
      const isWritten = parent?.type === "AssignmentExpression" && parent.left === node;
      return !isWritten && ENVIRONMENT.test(dottedName(node.object)) ? keyOf(node) : undefined;
    }
    case "Property":
      // Destructuring without a default reads it; an object's property only passes it on.
      return parent?.type === "ObjectPattern" && node.value.type === "Identifier" ? keyOf(node) : undefined;
  }
}

/** The operands of `a || b ?? c`. */
function alternativesOf(node: Node): Node[] {
  const isChoice = node.type === "LogicalExpression" && node.operator !== "&&";
  return isChoice ? [...alternativesOf(node.left), ...alternativesOf(node.right)] : [node];
}

function fallbackOf(choice: Node, alternatives: Node[], names: string[]): VariableRead["fallback"] {
  const others = alternatives.filter((each) => !variableIn(each)).map(sourceOf);
  if (others.some((source) => !FIXED.test(source))) return "computed";
  const holder = holderOf(choice);
  const declaration = holder?.type === "Identifier" ? declarationOf(holder) : undefined;
  if (declaration && assignmentsTo(declaration).some(({ right }) => right !== choice)) return "computed";

  const owner = ownerOf(choice);
  const around = subtree(owner, (child) => owner.type !== "Program" || !isFunction(child));
  const uses = [choice, ...around.filter((each) => each.type === "Identifier" && each.name === declaration?.name)];
  const mentionsIt = (test: Node) => names.some((name) => sourceOf(test).includes(name));
  const isTested = uses.some((use) => TESTS.includes(parentOf(use)!.type)) ||
    ancestorsOf(choice).some((each) => "test" in each && each.test && mentionsIt(each.test));
  // A script that tests for a variable has a way to do without it.
  if (isTested) return "computed";
  return others.length ? "fixed" : "none";
}

/** The name that a value is given to. */
function holderOf(value: Node): Node | undefined {
  if (value.type === "Property") return value.value;
  const parent = parentOf(value)!;
  if (parent.type === "VariableDeclarator") return parent.id;
  return parent.type === "AssignmentExpression" ? parent.left : undefined;
}
