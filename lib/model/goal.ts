import * as z from "zod/mini";
import { idSchema } from "./cycle.ts";
import { settledFindingSchema, workFindingSchema } from "./findings.ts";
import { startingPointSchema } from "./starting_point.ts";

const stepSchema = () =>
  z.object({
    id: z.number(),
    text: z.string(),
    status: z.enum(["open", "done", "dropped"]),
    /** Why it was dropped. */
    reason: z.optional(z.string()),
    /** The cycle that finished it. */
    cycle: z.optional(idSchema()),
  });

/** What the cycles under a goal left to be named when it ends. */
const carriedFindingsSchema = () =>
  z.object({ open: z.array(workFindingSchema()), settled: z.array(settledFindingSchema()) });

const criterionSchema = () =>
  z.object({
    id: z.number(),
    text: z.string(),
    /** A command that Belay runs. Without one, only the user can confirm the criterion. */
    run: z.optional(z.string()),
    addedBy: z.enum(["agent", "user"]),
    /** A criterion that never failed may prove nothing. */
    seenToFail: z._default(z.boolean(), false),
    /** The source on which the command passed, if its latest run did. */
    passedOn: z.optional(z.string()),
    /** The user removed it. It keeps its place so that its number is never reused. */
    removed: z._default(z.boolean(), false),
  });

export const goalSchema = () =>
  z.object({
    id: idSchema(),
    objective: z.string(),
    root: z.string(),
    status: z.enum(["active", "blocked", "complete", "abandoned"]),
    /** Why it is blocked or was abandoned. */
    reason: z.optional(z.string()),
    /** The tree as the goal's latest finished cycle left it, or else as the goal found it. Format 1 has none. */
    start: z.optional(startingPointSchema()),
    carried: z.optional(carriedFindingsSchema()),
    /** How a complete goal ended. Format 1 knew only `verified`. */
    outcome: z.optional(z.enum(["verified", "qualified"])),
    startedAt: z.optional(z.number()),
    endedAt: z.optional(z.number()),
    /** What the user should know when the goal is complete. */
    notes: z._default(z.array(z.string()), []),
    steps: z._default(z.array(stepSchema()), []),
    criteria: z._default(z.array(criterionSchema()), []),
  });

export type Step = z.infer<ReturnType<typeof stepSchema>>;
export type Criterion = z.infer<ReturnType<typeof criterionSchema>>;
export type Goal = z.infer<ReturnType<typeof goalSchema>>;

export const criteriaOf = (goal: Goal): Criterion[] => goal.criteria.filter(({ removed }) => !removed);

/** It demands nothing, so completing it would mean nothing. */
export function isEmptyGoal(goal: Goal): boolean {
  return !criteriaOf(goal).length && goal.steps.every(({ status }) => status === "dropped");
}

/** A blocked goal is still open: it can be taken up again. */
export function isOpenGoal(goal: Goal | undefined): boolean {
  return goal?.status === "active" || goal?.status === "blocked";
}
