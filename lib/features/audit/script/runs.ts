/** A script as one registration runs it. */
import { CONTRACTS } from "../../../harness/contract.ts";
import { variablesSetFor } from "../registration/commands.ts";
import { type AuditedRegistration, variableOf } from "../registrations.ts";
import type { Node } from "../syntax/module.ts";
import { callersIn, type Code } from "../syntax/reach.ts";
import { type Output, outputsIn } from "./outputs.ts";
import { type Refusal, refusalsIn } from "./refusals.ts";
import type { ScriptStart } from "./values.ts";
import { walk } from "./walk.ts";

/** The part of a script that runs with one event and one set of arguments. */
export interface ReachedCode extends Code {
  outputs: Output[];
  refusals: Refusal[];
  reaches(node: Node): boolean;
  /** Some payload leads to all of these nodes. */
  isSure(...nodes: Node[]): boolean;
}

export interface ScriptRun extends ReachedCode {
  registration: AuditedRegistration;
  /** Another script starts this one, and may change its output and its exit status. */
  isWrapped: boolean;
}

export function runsOf(code: Code, registrations: AuditedRegistration[]): ScriptRun[] {
  const known = new Map<string, ReachedCode>();
  return registrations.map((registration) => {
    const script = registration.scripts.find(({ file }) => file === code.module.file);
    const isInline = code.module.file === registration.config.file;
    const isWrapped = !isInline && (script?.isPassed ?? true);
    const start = {
      event: registration.event,
      args: isWrapped ? undefined : script?.args ?? [],
      foreignVariables: foreignVariables(registration),
    };
    const key = JSON.stringify(start);
    if (!known.has(key)) known.set(key, reachedCode(code, start));
    return { ...known.get(key)!, registration, isWrapped };
  });
}

function foreignVariables(registration: AuditedRegistration): string[] {
  const own = variablesSetFor(registration.config);
  const all = Object.values(CONTRACTS).flatMap(({ variables }) => variables);
  return all.filter((name) => !own.includes(name) && variableOf(registration, name) === undefined);
}

function reachedCode(code: Code, start: ScriptStart): ReachedCode {
  const reached = walk(code, start);
  const reaches = (node: Node) => reached.has(node);
  const nodes = [...reached.keys()];
  const callers = callersIn(nodes);
  const outputs = outputsIn(nodes, callers).filter(({ object }) => reaches(object));
  return {
    module: code.module,
    nodes,
    callers,
    outputs: outputs.map((output) => ({ ...output, fields: output.fields.filter(({ value }) => reaches(value)) })),
    refusals: refusalsIn(nodes, callers).filter(({ literal }) => reaches(literal)),
    reaches,
    isSure: (...places) => places.every((place) => reached.get(place)),
  };
}
