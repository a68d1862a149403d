/** Output that a harness which runs the script does not obey. */
import { quoted } from "../../../base/text.ts";
import { type Contract, CONTRACTS, type IgnoredShape } from "../../../harness/contract.ts";
import { HARNESS_TITLES, isHarnessName } from "../../../harness/names.ts";
import type { Fault } from "../finding.ts";
import type { HookScript } from "../hooks.ts";
import { moduleOf, type Node, placeOf, sourceOf } from "../syntax/module.ts";

import { contains, dottedName, perNode, textOf } from "../syntax/nodes.ts";
import { ENVELOPE, type Field, fieldOf, haltingField, type Output } from "./outputs.ts";
import { blockOf } from "./streams.ts";

const EVENT_NAME = `${ENVELOPE}.hookEventName`;

export function* checkOutputs(hook: HookScript): Generator<Fault> {
  // A runner that knows the envelope translates what the script prints.
  const direct = hook.registrations.filter((each) => !hook.runnersIn(each).some(({ text }) => text.includes(ENVELOPE)));
  for (const contract of new Set(direct.map(({ config }) => config.contract))) {
    const events = direct.filter(({ config }) => config.contract === contract).map(({ event }) => event);
    for (const output of hook.outputs) {
      const programs = [hook.module.program, moduleOf(output.object).program];
      if (programs.some(tellsHarnessesApart) || isOverruledByExit(output, hook, contract)) continue;
      const served = eventsServed(output, events, programs.some(tellsEventsApart));
      yield* ignoredFields(output, contract, served);
      if (contract.namesEventInOutput) yield* misnamedEvent(output, contract, served, hook);
    }
  }
}

/** The events that an output can be printed for. A script that asks which event it serves may mean it for any. */
function eventsServed(output: Output, events: string[], branches: boolean): string[] | undefined {
  const name = fieldOf(output, EVENT_NAME);
  const written = name && textOf(name.value);
  return written !== undefined && events.includes(written) ? [written] : branches ? undefined : events;
}

function* ignoredFields(output: Output, contract: Contract, served: string[] | undefined): Generator<Fault> {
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

function* misnamedEvent(
  output: Output,
  contract: Contract,
  served: string[] | undefined,
  hook: HookScript,
): Generator<Fault> {
  const envelope = fieldOf(output, ENVELOPE);
  if (!envelope || output.isOpen) return;
  const fix = "Set hookEventName to the payload's hook_event_name.";
  const name = fieldOf(output, EVENT_NAME);
  const written = name && textOf(name.value);
  if (!name) {
    yield fault(envelope.value, contract, `This ${ENVELOPE} has no hookEventName, which voids the whole answer.`, fix);
  } else if (written !== undefined && served && !served.includes(written)) {
    const message = `This answer names ${quoted(written, 40)} but is printed for ${served[0]}, which voids it.`;
    // This hook may never take the branch of a shared module that is meant for another.
    const severity = moduleOf(name.value) === hook.module ? "error" : "warning";
    yield { ...fault(name.value, contract, message, fix), severity };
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
function isOverruledByExit(output: Output, { refusals }: HookScript, { refusal }: Contract): boolean {
  if (refusal.stdout === "anything") return false;
  const { object, print } = output;
  return refusals.some(({ node, literal }) => {
    const follows = contains(blockOf(print)!, node) && node.start > print.start;
    const isCertain = blockOf(node) === blockOf(print) && contains(node, literal);
    return blockOf(literal) === blockOf(object) || follows && (isCertain || haltingField(output) !== undefined);
  });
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
