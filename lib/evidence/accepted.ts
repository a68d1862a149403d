/** The failures that the user accepted. Their word covers what they could see, and nothing that breaks later. */
import type { SeenFailure } from "../session/record.ts";
import { failureNames } from "./judge/compare.ts";
import type { CommandResult } from "./receipts.ts";

export interface AcceptedFailures {
  /** The commands of the checks that may fail. */
  commands: string[];
  /** What failed in them when the user said so. */
  seen: SeenFailure[];
}

/** The failures of a run on `source`, under the names that a judgement gives them. */
export function seenFailuresIn(result: CommandResult, command: string, source: string): SeenFailure[] {
  // An exit code cannot tell one failure from another, so there the user's word is about this source alone.
  return failureNames(result).map((failure) => ({
    command,
    failure,
    source: failure === result.name ? source : undefined,
  }));
}

export function isAcceptedFailure({ seen }: AcceptedFailures, failure: string, source: string): boolean {
  return seen.some((known) => known.failure === failure && (known.source ?? source) === source);
}

/** Whether the check may fail as it did in `result`: the user said so, and no other test has begun to fail since. */
export function isAcceptedRun({ commands, seen }: AcceptedFailures, command: string, result: CommandResult): boolean {
  if (!commands.includes(command)) return false;
  const known = seen.filter((failure) => failure.command === command).map(({ failure }) => failure);
  return !known.length || failureNames(result).every((failure) => known.includes(failure));
}
