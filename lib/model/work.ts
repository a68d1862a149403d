import * as z from "zod/mini";
import { pushBounded } from "../base/lists.ts";
import type { Format } from "../state/document.ts";
import { type ClosedCycle, closedCycleSchema, type Cycle, cycleSchema } from "./cycle.ts";
import { type Goal, goalSchema, isOpenGoal } from "./goal.ts";
import { type LedgerEntry, ledgerEntrySchema } from "./interview.ts";
import { type Check, checkSchema } from "./pins.ts";

const MOVERS = ["agent", "user", "belay"] as const;

export type Mover = typeof MOVERS[number];

export interface HistoryEntry {
  at: number;
  by: Mover;
  text: string;
}

/** Something that the CLI could not write from inside a sandbox. It never carries a verdict, grant or override. */
export interface Request {
  kind: string;
  detail: Record<string, string>;
}

/** One session's workflow and its history, in one file of the project store so that they cannot disagree. */
export interface Work {
  cycle?: Cycle;
  /** The cycle that closed last. */
  closed?: ClosedCycle;
  goal?: Goal;
  ledger: LedgerEntry[];
  /** Why the agent waits for the user. */
  paused?: string;
  /** Checks declared after the session began, pinned from their first use. */
  addedChecks: Check[];
  /** The receipt that settled a subagent's missing evidence, by subagent. */
  resolved: Record<string, string>;
  /** The sessions that owned this work before, oldest first. Their pins and unsettled evidence still count. */
  formerOwners: string[];
  /** The session that took the cycle and goal over. */
  handedTo?: string;
  requests: Request[];
  history: HistoryEntry[];
}

export const workSchema = (): z.ZodMiniType<Work> =>
  z.object({
    cycle: z.optional(cycleSchema()),
    closed: z.optional(z.lazy(closedCycleSchema)),
    goal: z.optional(z.lazy(goalSchema)),
    ledger: z._default(z.array(z.lazy(ledgerEntrySchema)), []),
    paused: z.optional(z.string()),
    addedChecks: z._default(z.array(checkSchema()), []),
    resolved: z._default(z.record(z.string(), z.string()), {}),
    formerOwners: z._default(z.array(z.string()), []),
    handedTo: z.optional(z.string()),
    requests: z._default(
      z.array(z.object({ kind: z.string(), detail: z._default(z.record(z.string(), z.string()), {}) })),
      [],
    ),
    history: z._default(z.array(z.object({ at: z.number(), by: z.enum(MOVERS), text: z.string() })), []),
  });

export const WORK: Format<Work> = { version: 1, schema: () => workSchema() };

const HISTORY_LIMIT = 200;

export function emptyWork(): Work {
  return { ledger: [], addedChecks: [], resolved: {}, formerOwners: [], requests: [], history: [] };
}

export function addHistory(work: Work, by: Mover, text: string): void {
  pushBounded(work.history, { at: Date.now(), by, text }, HISTORY_LIMIT);
}

export function hasOpenWork(work: Work): boolean {
  return work.cycle !== undefined || isOpenGoal(work.goal);
}
