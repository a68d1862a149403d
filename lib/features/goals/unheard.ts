import * as z from "zod/mini";
import type { Goal } from "../../model/goal.ts";
import type { Session } from "../../session/session.ts";
import type { SessionState } from "../../session/state.ts";

const announcedGoalSchema = () => z.object({ id: z.string(), status: z.string(), dropped: z.number() });
export type AnnouncedGoal = z.infer<ReturnType<typeof announcedGoalSchema>>;

/** Where the goal stood when the user last heard of it. */
export const ANNOUNCED_GOAL: SessionState<AnnouncedGoal> = {
  name: "goals.announced-goal",
  lasts: "session",
  schema: announcedGoalSchema,
};

/** Where the goal stands, if the user has yet to hear of that. */
export function unheardState({ id, status, steps }: Goal, session: Session): AnnouncedGoal | undefined {
  const dropped = steps.filter((step) => step.status === "dropped").length;
  const state = { id, status, dropped };
  const isPlain = status === "active" && !dropped && !session.get(ANNOUNCED_GOAL);
  return isPlain || session.has(ANNOUNCED_GOAL, state) ? undefined : state;
}
