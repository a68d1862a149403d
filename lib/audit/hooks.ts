/** The scripts that run as hooks, each with its registrations. */
import type { HarnessName } from "../harness/names.ts";
import { oneLine } from "../base/text.ts";
import type { Fault } from "./finding.ts";
import type { Registration } from "./registrations.ts";
import { type Output, outputsIn } from "./script/outputs.ts";
import { type Refusal, refusalsIn } from "./script/streams.ts";
import { append } from "./syntax/bindings.ts";
import type { Loader } from "./syntax/loader.ts";
import { type Node, placeOf } from "./syntax/module.ts";
import { type Code, codeOf } from "./syntax/reach.ts";

export interface Hook extends Code {
  file: string;
  /** None for a script that only its place marks as a hook. */
  registrations: Registration[];
  harnesses: HarnessName[];
  outputs: Output[];
  refusals: Refusal[];
}

/** The files that the registrations name. A command that names none in the folder is noted as not analysed. */
export function namedScripts(registrations: Registration[], { folder }: Loader): Map<string, Registration[]> {
  const named = new Map<string, Registration[]>();
  for (const registration of registrations) {
    const { scripts, line, command } = registration;
    for (const { file, word, anchor } of scripts) {
      if (file !== undefined) append(named, file, registration);
      else {folder.skip(
          oneLine(word.text),
          anchor === "unknown" ? "path known only at run time" : "outside the audited folder",
        );}
    }
    const program = line.commands.at(-1)?.[0]?.text;
    if (command && !scripts.length && program) folder.skip(oneLine(program, 60), "inline command or installed program");
  }
  return named;
}

export function loadHook(loader: Loader, file: string, registrations: Registration[]): Hook | undefined {
  const module = loader.load(file);
  if (!module) return undefined;
  const { nodes, callers } = codeOf(module);
  const harnesses = [...new Set(registrations.map(({ config }) => config.contract.name))];
  const effects = { outputs: outputsIn(nodes, callers), refusals: refusalsIn(nodes, callers) };
  return { file, module, nodes, callers, registrations, harnesses, ...effects };
}

/** Where a fault in a hook's code is, and on which harnesses. */
export function inCode({ harnesses }: Hook, node: Node): Pick<Fault, "file" | "line" | "harnesses"> {
  return { ...placeOf(node), harnesses };
}
