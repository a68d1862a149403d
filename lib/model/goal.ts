import * as z from "zod/mini";
import { idSchema } from "./cycle.ts";

export interface Step {
  id: number;
  text: string;
  status: "open" | "done" | "dropped";
  /** Why it was dropped. */
  reason?: string;
}

export interface Criterion {
  id: number;
  text: string;
  /** A command that Belay runs. Without one, only the user can confirm the criterion. */
  run?: string;
  addedBy: "agent" | "user";
  /** A criterion that never failed may prove nothing. */
  seenToFail: boolean;
  /** The source on which the command passed, if its latest run did. */
  passedOn?: string;
  /** The user removed it. It keeps its place so that its number is never reused. */
  removed: boolean;
}

export interface Goal {
  id: string;
  objective: string;
  root: string;
  status: "active" | "blocked" | "complete" | "abandoned";
  /** Why it is blocked or was abandoned. */
  reason?: string;
  startedAt?: number;
  endedAt?: number;
  /** What the user should know when the goal is complete. */
  notes: string[];
  steps: Step[];
  criteria: Criterion[];
}

export const goalSchema = (): z.ZodMiniType<Goal> =>
  z.object({
    id: idSchema(),
    objective: z.string(),
    root: z.string(),
    status: z.enum(["active", "blocked", "complete", "abandoned"]),
    reason: z.optional(z.string()),
    startedAt: z.optional(z.number()),
    endedAt: z.optional(z.number()),
    notes: z._default(z.array(z.string()), []),
    steps: z._default(
      z.array(
        z.object({
          id: z.number(),
          text: z.string(),
          status: z.enum(["open", "done", "dropped"]),
          reason: z.optional(z.string()),
        }),
      ),
      [],
    ),
    criteria: z._default(
      z.array(z.object({
        id: z.number(),
        text: z.string(),
        run: z.optional(z.string()),
        addedBy: z.enum(["agent", "user"]),
        seenToFail: z._default(z.boolean(), false),
        passedOn: z.optional(z.string()),
        removed: z._default(z.boolean(), false),
      })),
      [],
    ),
  });

export const criteriaOf = (goal: Goal): Criterion[] => goal.criteria.filter(({ removed }) => !removed);

/** It demands nothing, so completing it would mean nothing. */
export function isEmptyGoal(goal: Goal): boolean {
  return !criteriaOf(goal).length && goal.steps.every(({ status }) => status === "dropped");
}

/** A blocked goal is still open: it can be taken up again. */
export function isOpenGoal(goal: Goal | undefined): boolean {
  return goal?.status === "active" || goal?.status === "blocked";
}
