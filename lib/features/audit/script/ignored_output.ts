/** Output that a harness which runs the script does not obey. */
import { listed, quoted } from "../../../base/text.ts";
import { type Contract, CONTRACTS, type IgnoredShape } from "../../../harness/contract.ts";
import { HARNESS_TITLES, isHarnessName } from "../../../harness/names.ts";
import type { Fault } from "../finding.ts";
import type { HookScript } from "../hooks.ts";
import { moduleOf, type Node, placeOf } from "../syntax/module.ts";
import { contains, dottedName, perNode, textOf } from "../syntax/nodes.ts";
import { ENVELOPE, type Field, fieldOf, haltingField, type Output } from "./outputs.ts";
import type { ScriptRun } from "./runs.ts";
import { blockOf } from "./streams.ts";

const EVENT_NAME = `${ENVELOPE}.hookEventName`;
const NAME_THE_EVENT = "Set hookEventName to the payload's hook_event_name.";

export function* checkOutputs(hook: HookScript): Generator<Fault> {
  for (const run of hook.runs) {
    // A runner that knows the envelope translates what the script prints.
    if (hook.runnersIn(run.registration).some(({ source }) => source.includes(ENVELOPE))) continue;
    const { contract } = run.registration.config;
    for (const output of run.outputs) {
      const programs = [hook.module.program, moduleOf(output.object).program];
      if (programs.some(tellsHarnessesApart) || isOverruledByExit(output, run, contract)) continue;
      const faults = [...ignoredFields(output, run), ...misnamedEvent(output, run)];
      if (run.isSure(output.object, output.print)) yield* faults;
      else if (namesOwnEvent(output, run)) yield* faults.map(asWarning);
      else if (haltingField(output)) yield* [...ignoredFields(output, run, isIgnoredEverywhere)].map(asWarning);
    }
  }
}

function asWarning(fault: Fault): Fault {
  return { ...fault, severity: "warning" };
}

function isIgnoredEverywhere({ events, value }: IgnoredShape): boolean {
  return !events && value !== undefined;
}

/** An output that names the event is meant for it, even where the way to it cannot be followed. */
function namesOwnEvent(output: Output, { registration }: ScriptRun): boolean {
  const names = new Set(fieldOf(output, EVENT_NAME)?.constants);
  return names.size === 1 && names.has(registration.event);
}

function* ignoredFields(output: Output, run: ScriptRun, counts = (_shape: IgnoredShape) => true): Generator<Fault> {
  const { event, config: { contract } } = run.registration;
  for (const shape of contract.ignoredShapes.filter(counts)) {
    if (shape.events && !shape.events.includes(event)) continue;
    if (shape.without && (output.isOpen || shape.without.some((path) => fieldOf(output, path)))) continue;
    const fields = output.fields.filter((field) => fits(field, shape));
    if (!fields[0]) continue;

    const paths = listed([...new Set(fields.map(({ path }) => path.slice(0, 80)))]);
    const given = shape.value === undefined ? paths : `${paths}: ${JSON.stringify(shape.value)}`;
    const moment = shape.events ? ` at ${event}` : "";
    const message = `Given ${given}${moment}, ${HARNESS_TITLES[contract.name]} ${shape.effect}.`;
    const isBroken = shape.breaks && fields.some(({ value }) => run.isSure(value));
    yield { ...fault(fields[0].value, contract, message, shape.fix), severity: isBroken ? "error" : "warning" };
  }
}

function* misnamedEvent(output: Output, { registration }: ScriptRun): Generator<Fault> {
  const { event, config: { contract } } = registration;
  const envelope = fieldOf(output, ENVELOPE);
  if (!contract.namesEventInOutput || !envelope || output.isOpen) return;
  const name = fieldOf(output, EVENT_NAME);
  if (!name) {
    const message = `This ${ENVELOPE} has no hookEventName, which voids the whole answer.`;
    return yield fault(envelope.value, contract, message, NAME_THE_EVENT);
  }
  const written = textOf(name.value);
  if (written === undefined || written === event) return;
  const message = `This answer names ${quoted(written, 40)} but is printed for ${event}, which voids it.`;
  yield fault(name.value, contract, message, NAME_THE_EVENT);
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
  const prefix = field.slice(0, -1);
  const key = path.slice(prefix.length);
  return path.startsWith(prefix) && !key.includes(".") && !except?.includes(key);
}

/** Exit status 2 refuses whatever is printed beside it, except where stdout has the last word. */
function isOverruledByExit(output: Output, { refusals }: ScriptRun, { refusal }: Contract): boolean {
  if (refusal.stdout === "anything") return false;
  const { object, print } = output;
  return refusals.some(({ node, literal }) => {
    if (blockOf(literal) === blockOf(object)) return true;
    const follows = contains(blockOf(print)!, node) && node.start > print.start;
    const isCertain = blockOf(node) === blockOf(print) && contains(node, literal);
    return follows && (isCertain || haltingField(output) !== undefined);
  });
}

const tellsHarnessesApart = perNode((program: Node) => {
  const { nodes } = moduleOf(program);
  const compared = nodes.flatMap(operandsCompared).map(textOf);
  const flags = nodes.map((node) => /^\$*is_?([a-z]+)/i.exec(dottedName(node))?.[1]?.toLowerCase());
  return flags.some(isHarnessName) ||
    compared.some((text) => isHarnessName(text?.split("-")[0]) || isOneHarnessesEvent(text));
});

/** The operands of an equality test, a test for membership or a `switch` case. */
function operandsCompared(node: Node): Node[] {
  if (node.type === "SwitchCase") return node.test ? [node.test] : [];
  if (node.type === "CallExpression") return /\.(?:has|includes)$/.test(dottedName(node.callee)) ? node.arguments : [];
  return node.type === "BinaryExpression" && /^[!=]==?$/.test(node.operator) ? [node.left, node.right] : [];
}

/** A main event that only one harness calls so. */
function isOneHarnessesEvent(name = ""): boolean {
  const [owner, ...others] = Object.values(CONTRACTS).filter(({ events }) => Object.hasOwn(events, name));
  return !others.length && owner?.events[name]?.hook !== undefined;
}
