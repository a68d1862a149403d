/** Variables that a script reads and its harness does not set. */
import { HARNESS_NAMES, HARNESS_TITLES } from "../../../harness/names.ts";
import type { Fault } from "../finding.ts";
import { type HookScript, inCode } from "../hooks.ts";
import { isHarnessVariable, namesFolder } from "../registration/commands.ts";
import { placeOf } from "../syntax/module.ts";
import { isSet, type VariableRead, variableReadsIn } from "./environment.ts";
import type { ScriptRun } from "./runs.ts";

const PROJECT_FOLDER = new RegExp(`^(?:${HARNESS_NAMES.join("|").toUpperCase()})_PROJECT_DIR$`);
const USE_THE_PAYLOAD = "Fall back to the cwd field of the JSON payload on stdin.";

export function* checkVariableReads(hook: HookScript): Generator<Fault> {
  for (const run of hook.runs) {
    for (const read of variableReadsIn(run.nodes).filter(({ fallback }) => fallback !== "computed")) {
      const isUnset = (name: string) => isHarnessVariable(name) && !isSet(name, run.registration, hook);
      const fault = read.names.every(isUnset) ? unsetFault(read, run) : undefined;
      if (fault) yield fault;
    }
  }
}

/** For a project that wants every hook to work on every harness. */
export function* checkPortableFolder(hook: HookScript): Generator<Fault> {
  for (const { node, names: [name = ""], fallback } of variableReadsIn(hook.nodes)) {
    if (!PROJECT_FOLDER.test(name) || fallback === "computed") continue;
    yield {
      ...inCode(hook, node),
      rule: "project-dir-fallback",
      severity: "warning",
      spansFiles: true,
      message: `The project folder comes from ${name}, which not every harness sets, with no fallback to the payload.`,
      fix: USE_THE_PAYLOAD,
    };
  }
}

function unsetFault({ node, names: [name = ""], fallback }: VariableRead, run: ScriptRun): Fault | undefined {
  const harness = run.registration.config.contract.name;
  const title = HARNESS_TITLES[harness];
  const isBroken = fallback === "none" && run.isSure(node);
  const shared = { ...placeOf(node), harnesses: [harness], spansFiles: true };
  if (PROJECT_FOLDER.test(name)) {
    return {
      ...shared,
      rule: "project-dir-fallback",
      severity: isBroken ? "error" : "note",
      message: `The project folder comes from ${name}, which is not set on ${title}, with no fallback to the payload.`,
      fix: USE_THE_PAYLOAD,
    };
  }
  if (namesFolder(name) && fallback === "fixed" || !run.isSure(node)) return undefined;
  return {
    ...shared,
    rule: "unset-variable",
    severity: isBroken ? "error" : "warning",
    message: `The harness does not set ${name} for this hook, so the script never gets its value.`,
    fix: namesFolder(name)
      ? "Work the folder out from the script's own path."
      : "Read the value from the JSON payload on stdin.",
  };
}
