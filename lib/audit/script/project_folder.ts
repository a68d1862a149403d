/** A project folder that is taken from one harness's variable. */
import { HARNESS_NAMES } from "../../harness/names.ts";
import { type Fault, titlesOf } from "../finding.ts";
import { type Hook, inCode } from "../hooks.ts";
import { type Registration, variableOf } from "../registrations.ts";
import { ancestorsOf, type Node, parentOf, sourceOf } from "../syntax/module.ts";
import { dottedName, isFunction, keyOf, ownerOf, subtree, textOf } from "../syntax/nodes.ts";

const VARIABLE = new RegExp(`^(?:${HARNESS_NAMES.join("|").toUpperCase()})_PROJECT_DIR$`);
const CHOICES = [
  "LogicalExpression",
  "ConditionalExpression",
  "AssignmentPattern",
  "UnaryExpression",
  "ArrayExpression",
];

/** `isPortable`: the project wants every hook to work on every harness. */
export function* checkProjectFolder(hook: Hook, isPortable: boolean): Generator<Fault> {
  const reads = hook.nodes.filter(variableIn);
  for (const node of reads) {
    const owner = ownerOf(node);
    const siblings = reads.filter((read) => ownerOf(read) === owner);
    if (siblings[0] !== node) continue;
    const around = subtree(owner, (child) => owner.type !== "Program" || !isFunction(child));
    if (around.some(readsPayloadFolder)) continue;

    const names = siblings.map((read) => variableIn(read)!);
    const unset = hook.registrations.filter((each) => !names.some((name) => isSet(name, each, hook)))
      .map(({ config }) => config.contract.name);
    const hasFallback = siblings.some(isOneChoiceOfSeveral) || around.some((each) => /\.cwd$/.test(dottedName(each)));
    if (hasFallback && !unset.length && !isPortable) continue;
    yield {
      ...inCode(hook, node),
      ...(unset.length && { harnesses: unset }),
      rule: "project-dir-fallback",
      severity: unset.length && !hasFallback ? "error" : isPortable ? "warning" : "note",
      spansFiles: true,
      message: `The project folder comes from ${names[0]}, which ` +
        `${
          unset.length ? `is not set on ${titlesOf(unset)}` : "not every harness sets"
        }, with no fallback to the payload.`,
      fix: `Fall back to the payload's cwd: process.env.${names[0]} || payload.cwd.`,
    };
  }
}

function isSet(name: string, registration: Registration, { runnersIn }: Hook): boolean {
  return registration.config.contract.projectVariables.includes(name) || variableOf(registration, name) !== undefined ||
    runnersIn(registration).some(({ text }) => text.includes(name));
}

function variableIn(node: Node): string | undefined {
  const isLookup = node.type === "CallExpression" && dottedName(node.callee) === "Deno.env.get";
  const name = isLookup ? node.arguments[0] && textOf(node.arguments[0]) : keyOf(node);
  if (!name || !VARIABLE.test(name)) return undefined;
  const parent = parentOf(node)!;
  if (node.type === "Property") return parent.type === "ObjectPattern" ? name : undefined;
  const isWritten = parent.type === "AssignmentExpression" && parent.left === node;
  return isWritten || !/env\b/.test(sourceOf(node)) ? undefined : name;
}

/** A `cwd` that is no call of the process's own: a field, or a name that one was put in. */
function readsPayloadFolder(node: Node): boolean {
  const parent = parentOf(node);
  if (parent?.type === "CallExpression" && parent.callee === node) return false;
  if (node.type === "MemberExpression") return keyOf(node) === "cwd";
  if (node.type === "Property") return keyOf(node) === "cwd" && parent?.type === "ObjectPattern";
  return node.type === "Identifier" && /cwd$/i.test(node.name) && parent !== undefined && isFunction(parent);
}

/** Whether the script has a second source for the folder, or tests that it got one. */
function isOneChoiceOfSeveral(read: Node): boolean {
  const parent = ancestorsOf(read).find(({ type }) => type !== "ChainExpression")!;
  if (parent.type === "LogicalExpression") {
    const chain = ancestorsOf(read).find((each) => parentOf(each)?.type !== "LogicalExpression");
    return chain?.type === "LogicalExpression" && !variableIn(chain.right);
  }
  if (parent.type === "IfStatement" || CHOICES.includes(parent.type)) return true;
  const name = parent.type === "VariableDeclarator" ? dottedName(parent.id) : undefined;
  return subtree(ownerOf(read)).some((each) =>
    each.type === "Identifier" && each.name === name && [...CHOICES, "IfStatement"].includes(parentOf(each)!.type)
  );
}
