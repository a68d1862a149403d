/** The scripts that run as hooks, each with its registrations. */
import { oneLine } from "../../base/text.ts";
import type { HarnessName } from "../../harness/names.ts";
import { installedPrograms } from "./command_line.ts";
import type { Fault } from "./finding.ts";
import type { Folder } from "./folder.ts";
import { append } from "./lists.ts";
import type { AuditedRegistration } from "./registrations.ts";
import { type Output, outputsIn } from "./script/outputs.ts";
import { runsOf, type ScriptRun } from "./script/runs.ts";
import { type Refusal, refusalsIn } from "./script/refusals.ts";
import type { Loader } from "./syntax/loader.ts";
import { type Module, type Node, placeOf } from "./syntax/module.ts";
import { type Code, codeOf } from "./syntax/reach.ts";

export interface HookScript extends Code {
  file: string;
  /** None for a script that only its place marks as a hook. */
  registrations: AuditedRegistration[];
  harnesses: HarnessName[];
  /** One for each registration. The other members cover the whole script. */
  runs: ScriptRun[];
  outputs: Output[];
  refusals: Refusal[];
  /** The scripts that run this one, in a command such as `node runner.js hook.js`. */
  runnersIn(registration: AuditedRegistration): Module[];
}

/** The files that the registrations name. What they run from anywhere else is noted as not analysed. */
export function namedScripts(registrations: AuditedRegistration[], folder: Folder): Map<string, AuditedRegistration[]> {
  const named = new Map<string, AuditedRegistration[]>();
  for (const registration of registrations) {
    const { scripts, line } = registration;
    if (!scripts.length) {
      for (const program of installedPrograms(line)) folder.skip(oneLine(program, 60), "installed program");
    }
    for (const { file, word, anchor } of scripts) {
      if (file !== undefined) append(named, file, registration);
      else if (anchor === "root" || anchor === "home") folder.skip(oneLine(word.text), "outside the audited folder");
      else folder.skip(oneLine(word.text), "path known only at run time");
    }
  }
  return named;
}

export function hookOf(module: Module, registrations: AuditedRegistration[], loader: Loader): HookScript {
  const { file } = module;
  const code = codeOf(module);
  return {
    ...code,
    file,
    registrations,
    harnesses: [...new Set(registrations.map(({ config }) => config.contract.name))],
    runs: runsOf(code, registrations),
    outputs: outputsIn(code.nodes, code.callers),
    refusals: refusalsIn(code.nodes, code.callers),
    runnersIn({ scripts }) {
      const index = scripts.findIndex((script) => script.file === file && script.isPassed);
      return scripts.slice(0, Math.max(index, 0)).flatMap((runner) => runner.file && loader.load(runner.file) || []);
    },
  };
}

/** Where a fault in a hook's code is, and on which harnesses. */
export function inCode({ harnesses }: HookScript, node: Node): Pick<Fault, "file" | "line" | "harnesses"> {
  return { ...placeOf(node), harnesses };
}
