/** Stop hooks that keep the agent at work with nothing to end that. */
import type { Fault } from "../finding.ts";
import { isBackground } from "../registrations.ts";
import { ancestorsOf, type Node, placeOf } from "../syntax/module.ts";
import { callsOf, dottedName, ofType, ownerOf, textOf } from "../syntax/nodes.ts";
import { haltingField } from "./outputs.ts";
import type { ScriptRun } from "./runs.ts";
import { exitsIn } from "./streams.ts";

const KNOWS_OF_LOOPS = /stop_?hook_?active/i;
/** Calls by which a hook can count its own blocks, or remove the reason for the next one. */
const KEEPS_STATE =
  /(?:^|\.)(?:write(?:Text)?File(?:Sync)?|write_text|dump|touch|unlink(?:Sync)?|rm(?:Sync)?|remove|rename(?:Sync)?|mv)$/;
const UNBRANCHED =
  /^(?:Program|Block|Expression|Function|Arrow|Variable|Call|Sequence|Try|Return|Await|Assignment|Export|Binary)/;

export function* checkEndlessStop(run: ScriptRun): Generator<Fault> {
  const { facts, config: { contract } } = run.registration;
  const isStop = facts.hook === "stop" || facts.hook === "subagent-stop";
  if (!isStop || facts.maxBlocks || run.isWrapped || isBackground(run.registration)) return;
  const blocks = blocksIn(run);
  if (!blocks[0] || hasBound(run)) return;

  const certain = blocks.find((block) => isUnconditional(block, run, new Set()));
  yield {
    ...placeOf(certain ?? blocks[0]),
    harnesses: [contract.name],
    rule: "endless-stop",
    spansFiles: true,
    severity: certain ? "error" : "warning",
    message: certain
      ? "This hook blocks every stop, so the agent can never finish."
      : "This hook blocks every stop until its condition clears, so an agent that cannot clear it never finishes.",
    fix: "Count the blocks in a file, and let go after a few.",
  };
}

/** The places where it is decided to keep the agent at work. */
function blocksIn(run: ScriptRun): Node[] {
  const exits = run.refusals.filter(({ node, literal }) => literal.value === 2 && run.isSure(node));
  const answers = run.outputs.filter((output) => {
    const field = haltingField(output);
    return field?.path === "decision" && run.isSure(output.print, field.value);
  });
  const decisions = answers.map((output) => haltingField(output)!.value);
  return [...exits.map(({ literal }) => literal), ...decisions].filter((node) => run.isSure(node));
}

function hasBound({ nodes }: ScriptRun): boolean {
  const namesFlag = nodes.some((node) => KNOWS_OF_LOOPS.test(textOf(node) ?? dottedName(node)));
  const opensForWriting = callsOf(nodes, /(?:^|\.)open$/).some((call) =>
    call.arguments.some((argument) => textOf(argument) === "w")
  );
  return namesFlag || opensForWriting || callsOf(nodes, KEEPS_STATE).length > 0;
}

/** Whether nothing on the way to a place could lead past it. */
function isUnconditional(place: Node, run: ScriptRun, seen: Set<Node>): boolean {
  const owner = ownerOf(place);
  if (seen.has(owner) || place.type !== "Literal" && place.type !== "CallExpression") return false;
  seen.add(owner);
  const ancestors = ancestorsOf(place);
  const inOwner = ancestors.slice(0, ancestors.indexOf(owner));
  const isMainGuard = (node: Node) => node.type === "IfStatement" && !run.reaches(node);
  const isData = (node: Node) => node.type === "Property" || node.type === "ObjectExpression";
  if (!inOwner.every((node) => UNBRANCHED.test(node.type) || isData(node) || isMainGuard(node))) return false;
  // A value that is kept for later may never be used.
  if (inOwner.some(({ type }) => /^(?:Variable|Assignment|Return)/.test(type))) return false;

  const returns = ofType(run.nodes, "ReturnStatement").filter((node) => ownerOf(node) === owner);
  const otherExits = exitsIn(run.nodes).map(({ node }) => node).filter((node) => !ancestors.includes(node));
  const isBefore = (node: Node) => ownerOf(node) !== owner || node.end <= place.start;
  if ([...returns, ...otherExits].some(isBefore)) return false;
  return owner.type === "Program" || (run.callers.get(owner) ?? []).some((call) => isUnconditional(call, run, seen));
}
