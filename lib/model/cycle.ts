import * as z from "zod/mini";

export const PHASES = ["interview", "plan", "audit", "build", "check"] as const;
export const OUTCOMES = ["verified", "overridden", "abandoned"] as const;

export type Phase = typeof PHASES[number];
export type Outcome = typeof OUTCOMES[number];

export interface Cycle {
  id: string;
  task: string;
  phase: Phase;
  /** The working tree that the gates judge. */
  root: string;
  /** The tree that the cycle began in, once it has followed the session to another. */
  origin?: string;
  /** The commit that was checked out when the cycle began. */
  commit?: string;
  startedAt: number;
  /** Counts moves, so that a phase entered again is a new entry. */
  moves: number;
  /** The source's hash when the cycle began. */
  base: string;
  /** The phases whose gates the user passed by their word. */
  overridden: Phase[];
  /** The step of the goal that this cycle works on. */
  step?: number;
}

export interface ClosedCycle {
  id: string;
  task: string;
  outcome: Outcome;
  at: number;
  /** The working tree that was judged, unless the cycle never left the one that the session was launched in. */
  tree?: string;
  /** What the user should know beside the outcome. */
  notes: string[];
}

/** Ids name files, so one from a planted file must not be able to leave the store. */
export const idSchema = (): z.ZodMiniType<string> => z.string().check(z.regex(/^[\w-]+$/));

export const cycleSchema = (): z.ZodMiniType<Cycle> =>
  z.object({
    id: idSchema(),
    task: z.string(),
    phase: z.enum(PHASES),
    root: z.string(),
    origin: z.optional(z.string()),
    commit: z.optional(z.string()),
    startedAt: z.number(),
    moves: z.number(),
    base: z.string(),
    overridden: z._default(z.array(z.enum(PHASES)), []),
    step: z.optional(z.number()),
  });

export const closedCycleSchema = (): z.ZodMiniType<ClosedCycle> =>
  z.object({
    id: idSchema(),
    task: z.string(),
    outcome: z.enum(OUTCOMES),
    at: z.number(),
    tree: z.optional(z.string()),
    notes: z._default(z.array(z.string()), []),
  });

/** Whether the source must stay as it is: the plan has not been cleared for building. */
export function isPlanning(phase: Phase): boolean {
  return PHASES.indexOf(phase) < PHASES.indexOf("build");
}
