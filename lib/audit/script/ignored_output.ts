/** Output that a harness which runs the script does not obey. */
import { quoted } from "../../base/text.ts";
import { type Contract, CONTRACTS, type IgnoredShape } from "../../harness/contract.ts";
import { HARNESS_TITLES, isHarnessName } from "../../harness/names.ts";
import type { Fault } from "../finding.ts";
import type { Hook } from "../hooks.ts";
import { moduleOf, type Node, placeOf, sourceOf } from "../syntax/module.ts";
import type { Registration } from "../registrations.ts";
import { contains, dottedName, perNode, textOf } from "../syntax/nodes.ts";
import { ENVELOPE, type Field, fieldOf, type Output } from "./outputs.ts";
import { blockOf } from "./streams.ts";

export function* checkOutputs(hook: Hook, isTranslated: (registration: Registration) => boolean): Generator<Fault> {
  for (const harness of hook.harnesses) {
    const contract = CONTRACTS[harness];
    const events = hook.registrations
      .filter((each) => each.config.contract === contract && !isTranslated(each))
      .map(({ event }) => event);
    for (const output of events.length ? hook.outputs : []) {
      const programs = [hook.module.program, moduleOf(output.object).program];
      if (programs.some(tellsHarnessesApart) || isOverruledByExit(output, hook, contract)) continue;
      // Where a script asks which event it serves, any one of its outputs may be meant for another.
      const certain = programs.some(tellsEventsApart) ? undefined : events;
      yield* ignoredFields(output, contract, events, certain !== undefined);
      if (contract.namesEventInOutput) yield* misnamedEvent(output, contract, certain);
    }
  }
}

function* ignoredFields(output: Output, contract: Contract, events: string[], isCertain: boolean): Generator<Fault> {
  const named = fieldOf(output, `${ENVELOPE}.hookEventName`)?.constants ?? [];
  const meant = events.filter((event) => named.includes(event));
  const served = meant.length === 1 && named.length === 1 ? meant : isCertain ? events : undefined;
  for (const shape of contract.ignoredShapes) {
    if (shape.events && !served?.every((event) => shape.events?.includes(event))) continue;
    if (shape.without && (output.isOpen || shape.without.some((path) => fieldOf(output, path)))) continue;
    for (const field of output.fields.filter((field) => fits(field, shape))) {
      const what = `${field.path.slice(0, 80)}${shape.value === undefined ? "" : `: ${JSON.stringify(shape.value)}`}`;
      yield {
        ...fault(field.value, contract, `Given ${what}, ${HARNESS_TITLES[contract.name]} ${shape.effect}.`, shape.fix),
        severity: shape.breaks ? "error" : "warning",
      };
    }
  }
}

function* misnamedEvent(output: Output, contract: Contract, events: string[] | undefined): Generator<Fault> {
  const envelope = fieldOf(output, ENVELOPE);
  if (!envelope || output.isOpen) return;
  const title = HARNESS_TITLES[contract.name];
  const fix = "Set hookEventName to the payload's hook_event_name.";
  const name = fieldOf(output, `${ENVELOPE}.hookEventName`);
  const written = name && textOf(name.value);
  if (!name) {
    yield fault(envelope.value, contract, `${title} voids an answer whose ${ENVELOPE} has no hookEventName.`, fix);
  } else if (written !== undefined && events && !events.includes(written)) {
    const message = `${title} runs this script on ${events[0]}, and voids an answer that names ${quoted(written, 40)}.`;
    yield fault(name.value, contract, message, fix);
  }
}

function fault(node: Node, { name }: Contract, message: string, fix: string): Fault {
  return {
    ...placeOf(node),
    harnesses: [name],
    rule: "ignored-output",
    severity: "error",
    message,
    fix,
    spansFiles: true,
  };
}

function fits({ path, constants }: Field, { field, value, except }: IgnoredShape): boolean {
  if (!field.endsWith("*")) return path === field && (value === undefined || constants.includes(value));
  const key = path.slice(field.length - 1);
  return path.startsWith(field.slice(0, -1)) && !key.includes(".") && !except?.includes(key);
}

/** Exit status 2 refuses whatever is printed beside it, except where stdout has the last word. */
function isOverruledByExit({ object, print }: Output, { refusals }: Hook, { refusal }: Contract): boolean {
  return refusal.stdout !== "anything" &&
    refusals.some(({ node, literal }) =>
      blockOf(literal) === blockOf(object) || blockOf(node) === blockOf(print) && contains(node, literal)
    );
}

const tellsHarnessesApart = perNode((program: Node) =>
  comparedIn(program).some((node) => isHarnessName(textOf(node)?.split("-")[0]) || isOneHarnessesEvent(textOf(node))) ||
  moduleOf(program).nodes.some((node) => isHarnessName(/^is_?([a-z]+)/i.exec(dottedName(node))?.[1]?.toLowerCase()))
);

const tellsEventsApart = perNode((program: Node) =>
  comparedIn(program).some((node) => /event/i.test(sourceOf(node)) || isEvent(textOf(node)))
);

/** The operands of a module's equality tests and `switch` cases. */
function comparedIn(program: Node): Node[] {
  return moduleOf(program).nodes.flatMap((node): Node[] => {
    if (node.type === "SwitchCase") return node.test ? [node.test] : [];
    if (node.type === "CallExpression") {
      return /\.(?:has|includes)$/.test(dottedName(node.callee)) ? node.arguments : [];
    }
    return node.type === "BinaryExpression" && /^[!=]==?$/.test(node.operator) ? [node.left, node.right] : [];
  });
}

function owners(event: string | undefined): Contract[] {
  return Object.values(CONTRACTS).filter(({ events }) => event !== undefined && Object.hasOwn(events, event));
}

function isEvent(name: string | undefined): boolean {
  return owners(name).length > 0;
}

/** A main event that only one harness calls so. */
function isOneHarnessesEvent(name: string | undefined): boolean {
  const [owner, ...others] = owners(name);
  return !others.length && owner?.events[name!]?.hook !== undefined;
}
