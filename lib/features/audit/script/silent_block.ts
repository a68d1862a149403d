/** Refusals that say nothing. */
import type { Contract } from "../../../harness/contract.ts";
import { HARNESS_TITLES } from "../../../harness/names.ts";
import type { Fault } from "../finding.ts";
import type { HookScript } from "../hooks.ts";
import { ancestorsOf, childrenOf, type Node, placeOf } from "../syntax/module.ts";
import { type CallNode, callsOf, isFunction, ofType, subtree } from "../syntax/nodes.ts";
import { reachOf, targetsOf } from "../syntax/reach.ts";
import { isInCatch, leaves } from "./control_flow.ts";
import { isInEmitter } from "./findings.ts";
import { haltingField, type Output } from "./outputs.ts";
import type { ReachedCode } from "./runs.ts";
import { blockOf, writesStderr, writesStdout } from "./streams.ts";

type RefusingCode = Pick<ReachedCode, "refusals" | "outputs" | "callers" | "isSure">;

/** The fields that steer the harness and explain nothing. */
const CONTROL = /^(?:continue|decision|suppressOutput|hookSpecificOutput(?:\.(?:hookEventName|permissionDecision))?)$/;
const REASON_FIELDS: Record<string, string> = { continue: "stopReason", decision: "reason" };

export function* checkSilentBlocks(hook: HookScript): Generator<Fault> {
  // A script that nothing registers is read as a whole, for no harness.
  if (!hook.runs.length) return yield* silentRefusals({ ...hook, isSure: () => true }, undefined);
  for (const run of hook.runs) {
    const { facts, config } = run.registration;
    if (!facts.cannotBlock) yield* silentRefusals(run, config.contract);
  }
}

function* silentRefusals(code: RefusingCode, contract: Contract | undefined): Generator<Fault> {
  const shared = { rule: "silent-block", harnesses: contract ? [contract.name] : [] } satisfies Partial<Fault>;
  const explains = (call: CallNode) => writesStderr(call) || explainsOnStdout(call, code, contract);
  const reported = new Set<Node | undefined>();

  for (const { node, literal } of code.refusals) {
    if (literal.value !== 2 || !code.isSure(node, literal)) continue;
    if (follows(node, explains, code) || follows(literal, explains, code)) continue;
    reported.add(blockOf(node));
    const needsReason = contract?.refusal.needsReason;
    const effect = needsReason
      ? `which on ${HARNESS_TITLES[contract.name]} refuses nothing`
      : "so the agent is refused and not told why";
    yield {
      ...shared,
      ...placeOf(node),
      severity: needsReason ? "error" : "warning",
      message: `This exits with 2 and nothing on stderr, ${effect}.`,
      fix: "Write the reason to stderr before exiting with 2.",
    };
  }

  for (const output of code.outputs) {
    const field = haltingField(output);
    if (!field || hasText(output) || reported.has(blockOf(output.print))) continue;
    if (follows(output.object, writesStderr, code) || follows(output.print, writesStderr, code)) continue;
    const reason = REASON_FIELDS[field.path] ?? "permissionDecisionReason";
    yield {
      ...shared,
      ...placeOf(field.value),
      severity: "warning",
      message: `This output halts the agent with no ${reason}, so nobody learns why or what to do next.`,
      fix: `Add ${reason}.`,
    };
  }
}

function hasText({ fields, isOpen }: Output): boolean {
  return isOpen || fields.some(({ path }) => !CONTROL.test(path));
}

function explainsOnStdout(call: CallNode, { outputs }: RefusingCode, contract: Contract | undefined): boolean {
  const accepted = contract?.refusal.stdout ?? "json";
  if (accepted === "nothing" || !writesStdout(call)) return false;
  const printed = outputs.filter(({ print }) => print === call);
  return printed.length
    ? printed.some(hasText)
    : accepted === "anything" || callsOf(subtree(call), /^JSON\.stringify$/).length > 0;
}

/** Whether a call that `explains` can have run by the time `node` ends the process. */
function follows(
  node: Node,
  explains: (call: CallNode) => boolean,
  code: RefusingCode,
  seen = new Set<Node>(),
): boolean {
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
    const callers = seen.has(parent) ? undefined : code.callers.get(parent);
    seen.add(parent);
    if (callers) return callers.some((call) => follows(call, explains, code, seen));
    child = parent;
  }
  return false;
}

/** Whether control can pass through `node` and go on: not so a function that is only defined, or a branch that leaves. */
function isOnTheWay(node: Node, parent: Node): boolean {
  if (isFunction(node)) return parent.type === "CallExpression" && callsOf([parent], /\.(?:forEach|map)$/).length > 0;
  return parent.type === "TryStatement" || !leaves(node);
}
