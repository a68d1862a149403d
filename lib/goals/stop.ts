import { criterionWants, isMet } from "../model/completion.ts";
import { criteriaOf, type Goal, isEmptyGoal } from "../model/goal.ts";
import { nextStep } from "../model/moves.ts";
import type { HookContext } from "../runtime/hook.ts";
import type { Plea } from "../runtime/stop_reason.ts";
import { gatherGoalFacts } from "./facts.ts";
import { betweenCycles, goalGoesOn } from "./wording.ts";

export async function pleadForGoal(goal: Goal, { session, belay }: HookContext): Promise<Plea> {
  const facts = await gatherGoalFacts(session, goal, "hook");
  const criteria = criteriaOf(goal);
  const unmet = criteria.find((criterion) => !isMet(criterion, facts));
  // Within a cycle, the cycle's own plea names the next command.
  const between = facts.work.cycle ? undefined : betweenCycles(nextStep(facts.work), isEmptyGoal(goal), belay);
  return {
    progress: [
      facts.standing.source,
      ...goal.steps.filter(({ status }) => status === "done").map(({ id }) => `step:${id}`),
      ...criteria.filter((criterion) => isMet(criterion, facts)).map(({ id }) => `criterion:${id}`),
    ],
    words: () => goalGoesOn(goal, unmet && criterionWants(unmet), between, belay),
  };
}
