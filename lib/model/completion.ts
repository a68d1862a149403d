/** When a goal is complete, as a pure function. */
import { quoted } from "../base/text.ts";
import { checkNotes, type CheckStanding, checksWant } from "./gates.ts";
import type { Criterion, Goal } from "./goal.ts";
import type { Work } from "./work.ts";

export interface GoalFacts {
  work: Work;
  goal: Goal;
  standing: CheckStanding;
  /** The ids of the criteria that the user confirmed. */
  confirmed: number[];
  /** Subagents that were released without their evidence. */
  unsettled: string[];
}

export const criteriaOf = (goal: Goal): Criterion[] => goal.criteria.filter(({ removed }) => !removed);

export function isMet({ id, run, passedOn }: Criterion, { standing, confirmed }: GoalFacts): boolean {
  return run === undefined ? confirmed.includes(id) : passedOn === standing.source;
}

export function criterionWants({ id, text, run }: Criterion): string {
  return run === undefined
    ? `Criterion c${id} (${quoted(text)}) waits for the user to type \`belay confirm c${id}\`.`
    : `Criterion c${id} (${quoted(text)}) lacks a pass of ${quoted(run)} on the present source.`;
}

/** Every reason why the goal is not complete. */
export function completionWants(facts: GoalFacts): string[] {
  const { work: { cycle }, goal, standing, unsettled } = facts;
  const isEmpty = !criteriaOf(goal).length && goal.steps.every(({ status }) => status === "dropped");
  return [
    ...(isEmpty ? ["The goal is empty: it has no step and no criterion."] : []),
    ...(cycle ? [`The cycle ${quoted(cycle.task)} is open, in ${cycle.phase}.`] : []),
    ...goal.steps.filter(({ status }) => status === "open").map(({ id, text }) =>
      `Step ${id} (${quoted(text)}) is undone.`
    ),
    ...criteriaOf(goal).filter((criterion) => !isMet(criterion, facts)).map(criterionWants),
    ...checksWant(standing),
    ...unsettled.map((id) => `The evidence of subagent ${quoted(id)} is unsettled: see \`evidence resolve --help\`.`),
  ];
}

/** What the user should know about a goal that is complete. */
export function completionNotes({ work, goal, standing }: GoalFacts): string[] {
  return [
    ...goal.steps.filter(({ status }) => status === "dropped")
      .map(({ id, text, reason = "" }) => `Step ${id} (${quoted(text)}) was dropped: ${quoted(reason)}.`),
    ...criteriaOf(goal).filter(({ addedBy, run, seenToFail }) =>
      addedBy === "agent" && run !== undefined && !seenToFail
    )
      .map(({ id, text }) => `The agent's criterion c${id} (${quoted(text)}) was never seen to fail.`),
    ...work.ledger.filter(({ kind }) => kind === "assumption").map(({ text }) => `Assumed: ${quoted(text)}.`),
    ...checkNotes(standing),
  ];
}
