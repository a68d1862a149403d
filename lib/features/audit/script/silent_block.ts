/** Refusals that say nothing. */
import { type Contract, CONTRACTS } from "../../../harness/contract.ts";
import { HARNESS_TITLES } from "../../../harness/names.ts";
import type { Fault } from "../finding.ts";
import { type HookScript, inCode } from "../hooks.ts";
import { ancestorsOf, childrenOf, type Node } from "../syntax/module.ts";
import { type CallNode, callsOf, isFunction, ofType, subtree } from "../syntax/nodes.ts";
import { reachOf, targetsOf } from "../syntax/reach.ts";
import { leaves } from "./control_flow.ts";
import { isInEmitter } from "./findings.ts";
import { haltingField, type Output } from "./outputs.ts";
import { blockOf, writesStderr, writesStdout } from "./streams.ts";

/** The fields that steer the harness and explain nothing. */
const CONTROL = /^(?:continue|decision|suppressOutput|hookSpecificOutput(?:\.(?:hookEventName|permissionDecision))?)$/;
const REASON_FIELDS: Record<string, string> = { continue: "stopReason", decision: "reason" };

export function* checkSilentBlocks(hook: HookScript): Generator<Fault> {
  const contracts = hook.harnesses.length ? hook.harnesses.map((name) => CONTRACTS[name]) : [undefined];
  const reported = new Set<Node | undefined>();

  for (const { node, literal } of hook.refusals.filter(({ literal }) => literal.value === 2)) {
    const unaware = contracts.filter((contract) => {
      const explains = (call: CallNode) => writesStderr(call) || explainsOnStdout(call, hook, contract);
      return !follows(node, explains, hook) && !follows(literal, explains, hook);
    });
    if (!unaware.length) continue;
    reported.add(blockOf(node));
    yield {
      ...inCode(hook, node),
      ...consequence(unaware.filter((contract) => contract !== undefined)),
      fix: "Write the reason to stderr before exiting with 2.",
    };
  }

  for (const output of hook.outputs) {
    const field = haltingField(output);
    if (!field || hasText(output) || reported.has(blockOf(output.print))) continue;
    if (follows(output.object, writesStderr, hook) || follows(output.print, writesStderr, hook)) continue;
    const reason = REASON_FIELDS[field.path] ?? "permissionDecisionReason";
    yield {
      ...inCode(hook, field.value),
      rule: "silent-block",
      severity: "warning",
      message: `This output halts the agent with no ${reason}, so nobody learns why or what to do next.`,
      fix: `Add ${reason}.`,
    };
  }
}

function consequence(contracts: Contract[]): Pick<Fault, "rule" | "severity" | "message" | "harnesses"> {
  const failing = contracts.filter(({ refusal }) => refusal.needsReason).map(({ name }) => HARNESS_TITLES[name]);
  return {
    rule: "silent-block",
    harnesses: contracts.map(({ name }) => name),
    severity: failing.length ? "error" : "warning",
    message: `This exits with 2 and nothing on stderr, ` +
      (failing.length
        ? `which on ${failing.join(" and ")} refuses nothing.`
        : "so the agent is refused and not told why."),
  };
}

function hasText({ fields, isOpen }: Output): boolean {
  return isOpen || fields.some(({ path }) => !CONTROL.test(path));
}

function explainsOnStdout(call: CallNode, { outputs }: HookScript, contract: Contract | undefined): boolean {
  const accepted = contract?.refusal.stdout ?? "json";
  if (accepted === "nothing" || !writesStdout(call)) return false;
  const printed = outputs.filter(({ print }) => print === call);
  return printed.length
    ? printed.some(hasText)
    : accepted === "anything" || callsOf(subtree(call), /^JSON\.stringify$/).length > 0;
}

/** Whether a call that `explains` can have run by the time `node` ends the process. */
function follows(node: Node, explains: (call: CallNode) => boolean, hook: HookScript, seen = new Set<Node>()): boolean {
  const isExplaining = (call: CallNode) =>
    explains(call) ||
    targetsOf(call.callee).some((target) =>
      isInEmitter(target) ||
      ofType(reachOf(target), "CallExpression").some((inner) => explains(inner) && !isInCatch(inner))
    );
  // Setting the exit code ends nothing, so what comes after it counts too.
  const limit = node.type === "AssignmentExpression" ? blockOf(node)!.end : node.start;
  let child = node;
  for (const parent of ancestorsOf(node)) {
    if (parent.type === "CallExpression" && isExplaining(parent)) return true;
    const siblings = parent.type === "IfStatement" ? [parent.test] : childrenOf(parent);
    const earlier = siblings.filter((each) => each !== child && each.start < limit && isOnTheWay(each, parent));
    if (earlier.some((each) => ofType(subtree(each, isOnTheWay), "CallExpression").some(isExplaining))) return true;
    const callers = seen.has(parent) ? undefined : hook.callers.get(parent);
    seen.add(parent);
    if (callers) return callers.some((call) => follows(call, explains, hook, seen));
    child = parent;
  }
  return false;
}

/** Whether control can pass through `node` and go on: not so a function that is only defined, or a branch that leaves. */
function isOnTheWay(node: Node, parent: Node): boolean {
  if (isFunction(node)) return parent.type === "CallExpression" && callsOf([parent], /\.(?:forEach|map)$/).length > 0;
  return parent.type === "TryStatement" || !leaves(node);
}

function isInCatch(node: Node): boolean {
  return ancestorsOf(node).some(({ type }) => type === "CatchClause");
}
