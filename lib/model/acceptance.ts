/** What the commands in a plan's Acceptance show. Belay runs them on entering build, and again at done. */
import * as z from "zod/mini";
import { listed, plural, quoted } from "../base/text.ts";
import type { Plan } from "./plan.ts";

export const acceptanceRunSchema = () =>
  z.object({
    /** With its secrets masked. */
    command: z.string(),
    /** Missing if it has not run on the source in question. */
    exitCode: z.optional(z.number()),
  });

export type AcceptanceRun = z.infer<ReturnType<typeof acceptanceRunSchema>>;

export function acceptanceWants(runs: readonly AcceptanceRun[]): string[] {
  return runs.filter(({ exitCode }) => exitCode !== 0).map(({ command, exitCode }) => {
    const state = exitCode === undefined ? "has not run on this source" : `failed with exit code ${exitCode}`;
    return `The Acceptance command ${quoted(command)} ${state}.`;
  });
}

/** For the closing line. `atBuild` are the runs from before the change was made. */
export function acceptanceNotes(
  { unchecked }: Pick<Plan, "unchecked">,
  runs: readonly AcceptanceRun[],
  atBuild: readonly AcceptanceRun[] = [],
): string[] {
  const earlier = new Map(atBuild.map(({ command, exitCode }) => [command, exitCode]));
  const passing = runs.filter(({ exitCode }) => exitCode === 0).map(({ command }) => command);
  const turned = passing.filter((command) => earlier.get(command));
  const passedBefore = passing.filter((command) => earlier.get(command) === 0);
  const addedLater = passing.filter((command) => earlier.get(command) === undefined);
  const dropped = [...earlier.keys()].filter((command) => !runs.some((run) => run.command === command));
  return [
    ...naming(`${plural(turned.length, "Acceptance command")} went from failing to passing`, turned),
    ...naming("Acceptance commands that passed before the change too", passedBefore),
    ...naming("Acceptance commands that pass, and were not run before the change", addedLater),
    ...naming("Acceptance commands that were taken out of the plan during build", dropped),
    ...naming("Acceptance items not checked by Belay", unchecked),
  ];
}

function naming(what: string, items: readonly string[]): string[] {
  return items.length ? [`${what}: ${listed(items.map((item) => quoted(item, 120)))}.`] : [];
}
