import * as z from "zod/mini";
import { quoted } from "../../base/text.ts";
import type { Goal } from "../../model/goal.ts";
import type { Handler } from "../../runtime/hook.ts";
import { notify, type Verdict } from "../../runtime/verdict.ts";
import type { SessionState } from "../../session/state.ts";
import { goalSummary } from "./wording.ts";

const announcedGoalSchema = () => z.object({ id: z.string(), status: z.string(), dropped: z.number() });
type AnnouncedGoal = z.infer<ReturnType<typeof announcedGoalSchema>>;

/** Where the goal stood when the user last heard of it. */
export const ANNOUNCED_GOAL: SessionState<AnnouncedGoal> = {
  name: "goals.announced-goal",
  lasts: "session",
  schema: announcedGoalSchema,
};

export const announceGoal: Handler = {
  id: "announce-goal",
  feature: "goals",
  async run(_event, { session }) {
    const goal = session.readableWork()?.goal;
    if (!goal) return;
    const { id, status, steps } = goal;
    const dropped = steps.filter((step) => step.status === "dropped").length;
    const hasNoNews = status === "active" && !dropped && !session.get(ANNOUNCED_GOAL);
    if (hasNoNews) return;
    const isNew = await session.set(ANNOUNCED_GOAL, { id, status, dropped });
    if (isNew) return goalNews(goal);
  },
};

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
