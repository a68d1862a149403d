/** Text that a script prints on stdout at an event where the harness wants JSON. */
import { HARNESS_TITLES } from "../../../harness/names.ts";
import type { Fault } from "../finding.ts";
import { isBackground } from "../registrations.ts";
import { placeOf } from "../syntax/module.ts";
import { type CallNode, contains, ofType } from "../syntax/nodes.ts";
import { openingsOf } from "./messages.ts";
import type { ScriptRun } from "./runs.ts";
import { blockOf, exitsIn, writesStdout } from "./streams.ts";

/** Two words, and not the start or a line of JSON. */
const PROSE = /^(?!\s*["{}[\]])[^]*\p{L}{2}\S{0,3} /u;

export function* checkPlainText(run: ScriptRun): Generator<Fault> {
  const { facts, event, config: { contract } } = run.registration;
  if (!facts.plainText || run.isWrapped || isBackground(run.registration)) return;
  const prints = ofType(run.nodes, "CallExpression").filter((call) => writesStdout(call) && run.isSure(call));
  const prose = prints.filter((call) => openingsOf(call, run.callers)?.some((opening) => PROSE.test(opening)));
  const title = HARNESS_TITLES[contract.name];

  for (const call of prose.filter((call) => !precedesFailure(call, run))) {
    const shared = { ...placeOf(call), harnesses: [contract.name], rule: "ignored-output" as const, spansFiles: true };
    yield facts.plainText === "fails"
      ? {
        ...shared,
        severity: "error",
        message: `${title} fails a ${event} hook that prints plain text, and shows nobody the text.`,
        fix: 'Print {"systemMessage": …} for the user, or {"decision": "block", "reason": …} for the model.',
      }
      : {
        ...shared,
        severity: "note",
        message: `The model never gets plain text that a ${event} hook prints.`,
        fix: "If the model should read it, print it as hookSpecificOutput.additionalContext.",
      };
  }
}

/** Text before a failing exit is that exit's reason, which other rules judge. */
function precedesFailure(print: CallNode, { nodes }: ScriptRun): boolean {
  return exitsIn(nodes).some(({ node, status }) => {
    const fails = status?.type === "Literal" && status.value !== 0;
    return fails && contains(blockOf(node)!, print) && node.start > print.start;
  });
}
