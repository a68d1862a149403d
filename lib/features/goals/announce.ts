import { quoted } from "../../base/text.ts";
import type { Goal } from "../../model/goal.ts";
import { notify, type Verdict } from "../../runtime/verdict.ts";
import type { Session } from "../../session/session.ts";
import { ANNOUNCED_GOAL, type AnnouncedGoal } from "./unheard.ts";
import { goalSummary } from "./wording.ts";

export async function announce(goal: Goal, state: AnnouncedGoal, session: Session): Promise<Verdict[]> {
  return await session.set(ANNOUNCED_GOAL, state) ? goalNews(goal) : [];
}

/** What the user must hear about a goal, each thing once. */
function goalNews(goal: Goal): Verdict[] {
  const { id, objective, status, reason = "" } = goal;
  const name = `The goal ${quoted(objective, 120)}`;
  const ending = {
    active: undefined,
    blocked: `${name} is blocked: ${quoted(reason, 400)}.`,
    abandoned: `${name} was reset, unfinished.`,
    complete: goalSummary(goal),
  }[status];
  return [
    ...goal.steps.filter((step) => step.status === "dropped").map((step) =>
      notify(`The agent dropped step ${step.id} (${quoted(step.text, 120)}): ${quoted(step.reason ?? "", 400)}.`, {
        once: `${id}:dropped:${step.id}`,
      })
    ),
    ...(ending ? [notify(ending, { once: `${id}:${status}:${reason}` })] : []),
  ];
}
