/** A check that both failed and passed on one source has shown nothing by its pass. */
import { quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { FORBIDDEN } from "../advice.ts";
import type { CommandResult, Receipt } from "../receipts.ts";
import { failuresOf, newFailures } from "../results/failures.ts";
import { failureNames, quotedNames } from "./compare.ts";

/** The shell's exit codes for a program that is not there, or cannot be run. */
export const NOT_STARTED = [126, 127];

/** Dependencies are no part of the source, so a run before they were installed fails on the same source. */
const LACKS_DEPENDENCY =
  /Cannot find (?:module|package)|No module named|command not found|missing go\.sum entry|Executable doesn't exist/;

/** `receipts` are all those of the present source. */
export function flakyFindings(present: CommandResult[], receipts: Receipt[]): WorkFinding[] {
  const earlier = receipts.flatMap(({ results }) => results).filter(gotToRun);
  return present.flatMap((now): WorkFinding[] => {
    const runs = earlier.filter(({ command }) => command === now.command);
    const differing = runs.flatMap((run) => [...failsOnlyIn(run, now), ...failsOnlyIn(now, run)]);
    if (!gotToRun(now) || !differing.length) return [];
    const tests = [...new Set(differing)].filter((name) => name !== now.name);
    const which = tests.length ? `: ${quotedNames(tests)}` : "";
    return [{ kind: "flaky", message: `The check ${quoted(now.name)} both failed and passed on this source${which}.` }];
  });
}

/** A check that fails as a whole has not passed the tests that fail in another run. */
function failsOnlyIn(run: CommandResult, other: CommandResult): string[] {
  const isComparable = !failuresOf(other).length || (run.tests?.failed.length && other.tests?.failed.length);
  return isComparable ? failureNames(run, newFailures(run, other)) : [];
}

function gotToRun(result: CommandResult): boolean {
  const failures = failuresOf(result);
  if (!failures.length) return true;
  const output = [result.tail, ...failures.map(({ message }) => message)].join("\n");
  // Belay itself advises to repeat outside the sandbox a run that it stopped.
  return !NOT_STARTED.includes(result.exitCode) && !LACKS_DEPENDENCY.test(output) && !FORBIDDEN.test(output);
}
