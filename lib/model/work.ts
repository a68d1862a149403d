import * as z from "zod/mini";
import { pushBounded } from "../base/lists.ts";
import type { Format } from "../state/document.ts";
import { closedCycleSchema, cycleSchema } from "./cycle.ts";
import { goalSchema, isOpenGoal } from "./goal.ts";
import { ledgerEntrySchema } from "./interview.ts";
import { checkSchema } from "./pins.ts";

const MOVERS = ["agent", "user", "belay"] as const;

export type Mover = typeof MOVERS[number];

const historyEntrySchema = () => z.object({ at: z.number(), by: z.enum(MOVERS), text: z.string() });

/** Something that the CLI could not write from inside a sandbox. It never carries a verdict, grant or override. */
const requestSchema = () => z.object({ kind: z.string(), detail: z._default(z.record(z.string(), z.string()), {}) });

/** One session's workflow and its history, in one file of the project store so that they cannot disagree. */
export const workSchema = () =>
  z.object({
    cycle: z.optional(cycleSchema()),
    /** The cycle that closed last. */
    closed: z.optional(closedCycleSchema()),
    goal: z.optional(goalSchema()),
    ledger: z._default(z.array(ledgerEntrySchema()), []),
    /** Why the agent waits for the user. */
    paused: z.optional(z.string()),
    /** Checks declared after the session began, pinned from their first use. */
    addedChecks: z._default(z.array(checkSchema()), []),
    /** The receipt that settled a subagent's missing evidence, by subagent. */
    resolved: z._default(z.record(z.string(), z.string()), {}),
    /** The sessions that owned this work before, oldest first. Their pins and unsettled evidence still count. */
    formerOwners: z._default(z.array(z.string()), []),
    /** The session that took the cycle and goal over. */
    handedTo: z.optional(z.string()),
    requests: z._default(z.array(requestSchema()), []),
    history: z._default(z.array(historyEntrySchema()), []),
  });

export type HistoryEntry = z.infer<ReturnType<typeof historyEntrySchema>>;
export type Request = z.infer<ReturnType<typeof requestSchema>>;
export type Work = z.infer<ReturnType<typeof workSchema>>;

export const WORK: Format<Work> = { version: 1, schema: workSchema };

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
