import * as v from "valibot";
import { list, maybeNumber, text } from "../state/schema.ts";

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
  /** What the user should know beside the outcome. */
  notes: string[];
}

/** Ids name files, so one from a planted file must not be able to leave the store. */
export const idSchema = (): v.GenericSchema<unknown, string> => v.pipe(v.string(), v.regex(/^[\w-]+$/));

export const cycleSchema = (): v.GenericSchema<unknown, Cycle> =>
  v.object({
    id: idSchema(),
    task: text,
    phase: v.picklist(PHASES),
    root: text,
    startedAt: v.number(),
    moves: v.number(),
    base: text,
    overridden: list(v.picklist(PHASES)),
    step: maybeNumber,
  });

export const closedCycleSchema = (): v.GenericSchema<unknown, ClosedCycle> =>
  v.object({ id: idSchema(), task: text, outcome: v.picklist(OUTCOMES), at: v.number(), notes: list(text) });

/** Whether the source must stay as it is: the plan has not been cleared for building. */
export function isPlanning(phase: Phase): boolean {
  return PHASES.indexOf(phase) < PHASES.indexOf("build");
}
