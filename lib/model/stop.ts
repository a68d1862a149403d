import * as z from "zod/mini";

export const STALL_LIMIT = 3;
/** The share of the context window from which more work would be done badly. */
export const NEARLY_FULL = 0.9;
const SEEN_LIMIT = 500;

export const stopCounterSchema = () =>
  z.object({
    /** Holds since a person last spoke. */
    total: z._default(z.number(), 0),
    /** Holds since the last progress. */
    stalled: z._default(z.number(), 0),
    /** Every sign of progress so far; one that comes again is none. */
    seen: z._default(z.array(z.string()), []),
  });
export type StopCounter = z.infer<ReturnType<typeof stopCounterSchema>>;

export interface StopFacts {
  /** Names for what has been achieved so far. */
  progress: string[];
  maxHolds: number;
  paused: boolean;
  waiting: boolean;
  contextFill: number;
  /** The harness would end the turn whatever the answer. */
  cannotHold?: boolean;
}

export type Release = "paused" | "waiting" | "context" | "stalled" | "exhausted" | "harness";

/** Whether an agent with work left may stop: why it may, or no `release` to hold it. */
export function decideStop(counter: StopCounter, facts: StopFacts): { release?: Release; counter: StopCounter } {
  if (facts.paused) return { release: "paused", counter };
  if (facts.waiting) return { release: "waiting", counter };
  if (facts.contextFill >= NEARLY_FULL) return { release: "context", counter };
  if (counter.total >= facts.maxHolds) return { release: "exhausted", counter };
  if (facts.cannotHold) return { release: "harness", counter };
  const fresh = facts.progress.filter((sign) => !counter.seen.includes(sign));
  const stalled = fresh.length ? 0 : counter.stalled;
  if (stalled >= STALL_LIMIT) return { release: "stalled", counter };
  const seen = [...counter.seen, ...new Set(fresh)].slice(-SEEN_LIMIT);
  return { counter: { total: counter.total + 1, stalled: stalled + 1, seen } };
}
