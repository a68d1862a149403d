import * as z from "zod/mini";
import { acceptanceRunSchema } from "./acceptance.ts";
import { WORK_KINDS, workFindingSchema } from "./findings.ts";
import { startingPointSchema } from "./starting_point.ts";

export const PHASES = ["interview", "plan", "audit", "build", "check"] as const;
export const OUTCOMES = ["verified", "qualified", "overridden", "abandoned"] as const;

export type Phase = typeof PHASES[number];
export type Outcome = typeof OUTCOMES[number];

/** Ids name files, so one from a planted file must not be able to leave the store. */
export const idSchema = () => z.string().check(z.regex(/^[\w-]+$/));

export const cycleSchema = () =>
  z.object({
    id: idSchema(),
    task: z.string(),
    kind: z._default(z.enum(WORK_KINDS), "fix"),
    /** The cycle has been in build, so its kind stays what it is. */
    hasBuilt: z.optional(z.boolean()),
    /** How the commands in Acceptance went on first entering build. */
    acceptanceAtBuild: z.optional(z.array(acceptanceRunSchema())),
    /** `workflow.review` was "always" when the cycle began. */
    needsReview: z.optional(z.boolean()),
    phase: z.enum(PHASES),
    /** A cycle from format 1 has none until it is first judged. */
    start: z.optional(startingPointSchema()),
    /** The working tree that the gates judge. */
    root: z.string(),
    /** The tree that the cycle began in, once it has followed the session to another. */
    origin: z.optional(z.string()),
    /** The commit that was checked out when the cycle began. */
    commit: z.optional(z.string()),
    startedAt: z.number(),
    /** Counts moves, so that a phase entered again is a new entry. */
    moves: z.number(),
    /** The source's hash when the cycle began. */
    base: z.string(),
    /** The phases whose gates the user passed by their word. */
    overridden: z._default(z.array(z.enum(PHASES)), []),
    /** The step of the goal that this cycle works on. */
    step: z.optional(z.number()),
  });

export const closedCycleSchema = () =>
  z.object({
    id: idSchema(),
    task: z.string(),
    kind: z.optional(z.enum(WORK_KINDS)),
    outcome: z.enum(OUTCOMES),
    /** The findings that were left open. */
    findings: z.optional(z.array(workFindingSchema())),
    /** Where an abandoned cycle began, so that starting again hides none of its edits. */
    start: z.optional(startingPointSchema()),
    at: z.number(),
    /** The working tree that was judged, unless the cycle never left the one that the session was launched in. */
    tree: z.optional(z.string()),
    /** What the user should know beside the outcome. */
    notes: z._default(z.array(z.string()), []),
  });

export type Cycle = z.infer<ReturnType<typeof cycleSchema>>;
export type ClosedCycle = z.infer<ReturnType<typeof closedCycleSchema>>;

/** Whether the source must stay as it is: the plan has not been cleared for building. */
export function isPlanning(phase: Phase): boolean {
  return PHASES.indexOf(phase) < PHASES.indexOf("build");
}
