import { list, matching, maybeNumber, maybeText, number, object, oneOf, type Schema, text } from "../state/schema.ts";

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
export const idSchema = (): Schema<string> => matching(/^[\w-]+$/);

export const cycleSchema = (): Schema<Cycle> =>
  object({
    id: idSchema(),
    task: text,
    phase: oneOf(PHASES),
    root: text,
    origin: maybeText,
    commit: maybeText,
    startedAt: number,
    moves: number,
    base: text,
    overridden: list(oneOf(PHASES)),
    step: maybeNumber,
  });

export const closedCycleSchema = (): Schema<ClosedCycle> =>
  object({ id: idSchema(), task: text, outcome: oneOf(OUTCOMES), at: number, tree: maybeText, notes: list(text) });

/** Whether the source must stay as it is: the plan has not been cleared for building. */
export function isPlanning(phase: Phase): boolean {
  return PHASES.indexOf(phase) < PHASES.indexOf("build");
}
