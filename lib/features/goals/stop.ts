import { LATE } from "../../base/deadline.ts";
import { lines } from "../../base/text.ts";
import type { Event } from "../../harness/event.ts";
import { findingText } from "../../model/change.ts";
import { isMet, unmetCriterionText } from "../../model/completion.ts";
import { criteriaOf, isEmptyGoal } from "../../model/goal.ts";
import { nextStep } from "../../model/moves.ts";
import type { HookContext } from "../../runtime/hook.ts";
import type { StopCheck, StopReason } from "../../runtime/stop_reason.ts";
import { inTimeForStop } from "../../runtime/stop_time.ts";
import { followSession } from "../../session/working_tree.ts";
import { openGoalOf } from "./changes.ts";
import { gatherGoalFacts } from "./facts.ts";
import { betweenCycles, goalGoesOn } from "./wording.ts";

export const continueGoal: StopCheck = {
  id: "continue-goal",
  feature: "goals",
  findReason(event, context) {
    if (context.session.readableWork()?.goal?.status === "active") return reasonForGoal(event, context);
  },
};

async function reasonForGoal(
  { cwd }: Event<"stop">,
  { session, settings, belay }: HookContext,
): Promise<StopReason> {
  const gather = async () => {
    await followSession(session, cwd);
    return await gatherGoalFacts({ session, caller: "hook", settings }, openGoalOf(session.work()));
  };
  const facts = await inTimeForStop(gather());
  const work = session.work();
  const goal = openGoalOf(work);
  // Within a cycle, the cycle's own reason names the next command.
  const between = work.cycle ? undefined : betweenCycles(nextStep(work), isEmptyGoal(goal), belay);
  const doneSteps = goal.steps.filter(({ status }) => status === "done").map(({ id }) => `step:${id}`);
  // An active goal is incomplete, whatever the source holds.
  if (facts === LATE) return { progress: doneSteps, words: () => goalGoesOn(goal, undefined, between, belay) };
  const criteria = criteriaOf(goal);
  const unmet = criteria.find((criterion) => !isMet(criterion, facts));
  const findings = work.cycle ? [] : facts.change.open.map((finding) => `Open: ${findingText(finding)}`);
  const wanting = lines(unmet && unmetCriterionText(unmet), ...findings);
  return {
    progress: [
      facts.checkStatus.source,
      ...doneSteps,
      ...criteria.filter((criterion) => isMet(criterion, facts)).map(({ id }) => `criterion:${id}`),
    ],
    words: () => goalGoesOn(goal, wanting, between, belay),
  };
}
