/** Exit statuses that are meant to refuse, and do not. */
import { HARNESS_TITLES } from "../../../harness/names.ts";
import type { Fault } from "../finding.ts";
import { at, isBackground } from "../registrations.ts";
import { childrenOf, type Node, placeOf } from "../syntax/module.ts";
import { isFunction, ofType, subtree } from "../syntax/nodes.ts";
import { isInCatch } from "./control_flow.ts";
import { wordsIn } from "./messages.ts";
import { haltingField } from "./outputs.ts";
import type { Refusal } from "./refusals.ts";
import type { ScriptRun } from "./runs.ts";
import { blockOf, exitsIn, writesStderr, writesStdout } from "./streams.ts";

const REFUSING_WORDS = /\b(?:blocked|blocking|denied|refus(?:ed|ing)|rejected|forbidden|prohibited|not allowed)\b/i;
const NOT_REFUSING = /non-?blocking|not block|permission denied/i;
const DISCARDS_STATUS = /(?:\|\||;)\s*(?:true|:|exit 0)\s*$/;
/** The moments at which a hook is there to refuse something. */
const GATES: (string | undefined)[] = ["pre-tool-use", "post-tool-use", "user-prompt-submit", "stop", "subagent-stop"];

export function* checkExits(run: ScriptRun): Generator<Fault> {
  const { facts } = run.registration;
  if (run.isWrapped || isBackground(run.registration)) return;
  if (facts.cannotBlock) return yield* checkBlocks(run);
  if (!GATES.includes(facts.hook)) return;
  yield* checkDiscardedStatus(run);
  if (!facts.failsClosed) yield* checkFailures(run);
}

function* checkBlocks(run: ScriptRun): Generator<Fault> {
  const { event, config: { contract } } = run.registration;
  for (const { node } of sureBlocks(run)) {
    yield {
      ...placeOf(node),
      harnesses: [contract.name],
      rule: "ignored-exit",
      severity: "warning",
      message: `${
        HARNESS_TITLES[contract.name]
      } takes no exit status for a refusal at ${event}, so this one stops nothing.`,
      fix: "Refuse before a tool call instead, or print a decision if this event takes one.",
    };
  }
}

function* checkDiscardedStatus(run: ScriptRun): Generator<Fault> {
  const { registration, module } = run;
  const isInline = module.file === registration.config.file;
  if (isInline || !DISCARDS_STATUS.test(registration.command)) return;
  if (!sureBlocks(run).some(({ node }) => !printsRefusal(node, run))) return;
  yield {
    ...at(registration, "command"),
    rule: "ignored-exit",
    severity: "error",
    message: `${module.file} refuses by exiting with 2, and the end of this command turns that into 0.`,
    fix: "End the command with the script, so that its exit status is the hook's.",
  };
}

function* checkFailures(run: ScriptRun): Generator<Fault> {
  const { contract } = run.registration.config;
  for (const { node, status } of exitsIn(run.nodes)) {
    if (status?.type !== "Literal" || status.value !== 1 || !run.isSure(node) || isInCatch(node)) continue;
    const readsStdout = contract.refusal.stdout !== "nothing";
    const isMeantToRefuse = printsRefusal(node, run) ? !readsStdout : announcesRefusal(node);
    if (!isMeantToRefuse) continue;
    yield {
      ...placeOf(node),
      harnesses: [contract.name],
      rule: "ignored-exit",
      severity: "error",
      message: `This says that it refuses and exits with 1, which ${HARNESS_TITLES[contract.name]} takes for a ` +
        "failed hook, so the agent goes ahead.",
      fix: "Write the reason to stderr, and exit with 2.",
    };
  }
}

function sureBlocks(run: ScriptRun): Refusal[] {
  return run.refusals.filter(({ node, literal }) => literal.value === 2 && run.isSure(node, literal));
}

function printsRefusal(exit: Node, { outputs }: ScriptRun): boolean {
  return outputs.some((output) => haltingField(output) && blockOf(output.print) === blockOf(exit));
}

/** Whether the statements just before an exit print words of refusal. */
function announcesRefusal(exit: Node): boolean {
  const earlier = childrenOf(blockOf(exit)!).filter(({ type, end }) =>
    type === "ExpressionStatement" && end <= exit.start
  );
  const calls = ofType(earlier.flatMap((each) => subtree(each, (child) => !isFunction(child))), "CallExpression");
  const words = calls.filter((call) => writesStderr(call) || writesStdout(call)).flatMap((call) => wordsIn(call));
  return words.some((text) => REFUSING_WORDS.test(text) && !NOT_REFUSING.test(text));
}
