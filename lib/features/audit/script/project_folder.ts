/** A project folder that is taken from one harness's variable. */
import { HARNESS_NAMES } from "../../../harness/names.ts";
import { type Fault, titlesOf } from "../finding.ts";
import { type HookScript, inCode } from "../hooks.ts";
import { type AuditedRegistration, variableOf } from "../registrations.ts";
import { ancestorsOf, type Node, parentOf, sourceOf } from "../syntax/module.ts";
import { dottedName, isFunction, keyOf, ownerOf, subtree, textOf } from "../syntax/nodes.ts";

const VARIABLE = new RegExp(`^(?:${HARNESS_NAMES.join("|").toUpperCase()})_PROJECT_DIR$`);
const FROM_ENVIRONMENT = /^(?:process\.env|Deno\.env|env)\b/;
const FIXED_FOLDER = /^(?:(?:process|Deno)\.cwd\(\)|__dirname|["'].*)$/;
const TESTS = ["LogicalExpression", "ConditionalExpression", "UnaryExpression", "IfStatement", "ArrayExpression"];

/** `isPortable`: the project wants every hook to work on every harness. */
export function* checkProjectFolder(hook: HookScript, isPortable: boolean): Generator<Fault> {
  for (const read of hook.nodes.filter(variableIn)) {
    const choice = ancestorsOf(read).findLast((node) => alternativesOf(node).includes(read)) ?? read;
    const alternatives = alternativesOf(choice);
    const names = alternatives.flatMap((each) => variableIn(each) ?? []);
    if (alternatives.find(variableIn) !== read) continue;
    const fallback = fallbackOf(choice, alternatives);
    const unset = hook.registrations.filter((each) => !names.some((name) => isSet(name, each, hook)))
      .map(({ config }) => config.contract.name);
    if (fallback === "payload" || fallback === "other" && !unset.length && !isPortable) continue;
    yield {
      ...inCode(hook, read),
      ...(unset.length && { harnesses: unset }),
      rule: "project-dir-fallback",
      severity: unset.length && !fallback ? "error" : isPortable ? "warning" : "note",
      spansFiles: true,
      message: `The project folder comes from ${names[0]}, which ` +
        `${
          unset.length ? `is not set on ${titlesOf(unset)}` : "not every harness sets"
        }, with no fallback to the payload.`,
      fix: `Fall back to the payload's cwd: process.env.${names[0]} || payload.cwd.`,
    };
  }
}

function variableIn(node: Node): string | undefined {
  const isLookup = node.type === "CallExpression" && dottedName(node.callee) === "Deno.env.get";
  const name = isLookup ? node.arguments[0] && textOf(node.arguments[0]) : keyOf(node);
  if (!name || !VARIABLE.test(name)) return undefined;
  const parent = parentOf(node)!;
  // Destructuring without a default reads it; an object's property only passes it on.
  if (node.type === "Property") {
    return parent.type === "ObjectPattern" && node.value.type === "Identifier" ? name : undefined;
  }
  const isWritten = parent.type === "AssignmentExpression" && parent.left === node;
  return !isWritten && FROM_ENVIRONMENT.test(sourceOf(node)) ? name : undefined;
}

function isSet(name: string, registration: AuditedRegistration, { runnersIn }: HookScript): boolean {
  return registration.config.contract.projectVariables.includes(name) || variableOf(registration, name) !== undefined ||
    runnersIn(registration).some(({ text }) => text.includes(name));
}

/** The operands of `a || b ?? c`. */
function alternativesOf(node: Node): Node[] {
  const isChoice = node.type === "LogicalExpression" && node.operator !== "&&";
  return isChoice ? [...alternativesOf(node.left), ...alternativesOf(node.right)] : [node];
}

/** An alternative that cannot be told is taken for the payload's. */
function fallbackOf(choice: Node, alternatives: Node[]): "payload" | "other" | undefined {
  const others = alternatives.filter((each) => !variableIn(each)).map(sourceOf);
  if (others.some((source) => !FROM_ENVIRONMENT.test(source) && !FIXED_FOLDER.test(source))) return "payload";
  if (others.length) return "other";

  const owner = ownerOf(choice);
  const around = subtree(owner, (child) => owner.type !== "Program" || !isFunction(child));
  const holder = parentOf(choice)!;
  const name = choice.type === "Property"
    ? dottedName(choice.value)
    : "id" in holder && holder.id && dottedName(holder.id);
  const uses = [choice, ...around.filter((each) => each.type === "Identifier" && each.name === name)];
  const isTested = uses.some((use) => TESTS.includes(parentOf(use)!.type)) ||
    ancestorsOf(choice).some((each) => "test" in each && each.test && /_PROJECT_DIR/.test(sourceOf(each.test)));
  if (!isTested) return undefined;
  const readsPayload = around.some((each) => keyOf(each) === "cwd" && !/^(?:process|Deno)\./.test(dottedName(each)));
  return readsPayload ? "payload" : "other";
}
