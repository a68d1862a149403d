/** The scripts that a shell hook starts with an interpreter, and whose output is then the hook's. */
import type { Folder } from "../folder.ts";
import { languageOfName } from "../syntax/languages.ts";
import { dottedName, ofType } from "../syntax/nodes.ts";
import { LAUNCH } from "../syntax/shell/commands.ts";
import { wordsIn } from "./messages.ts";
import type { ScriptRun } from "./runs.ts";

/** A path usually starts with a variable for the wrapper's own folder or the project's, so both are tried. */
export function launchedBy(run: ScriptRun, folder: Folder): string[] {
  const launches = ofType(run.nodes, "CallExpression").filter(({ callee }) => dottedName(callee) === LAUNCH);
  const starts = [folder.normalise(run.module.file, ".."), run.registration.config.base];
  return launches.filter((launch) => run.isSure(launch)).flatMap((launch) => {
    const path = wordsIn(launch).find(languageOfName);
    const candidates = path ? starts.map((start) => folder.normalise(start, `./${path}`)) : [];
    return candidates.find((candidate) => folder.kindOf(candidate) === "file") ?? [];
  });
}
