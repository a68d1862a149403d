import * as z from "zod/mini";
import { pushBounded } from "../base/lists.ts";
import type { Format } from "../state/document.ts";
import { closedCycleSchema, cycleSchema } from "./cycle.ts";
import { workFindingSchema } from "./findings.ts";
import { goalSchema, isOpenGoal } from "./goal.ts";
import { type HistoryDetail, historyEntrySchema, type Mover } from "./history.ts";
import { ledgerEntrySchema } from "./interview.ts";
import { checkSchema } from "./pins.ts";

/** Something that the CLI could not write from inside a sandbox. It never carries a verdict, grant or override. */
const requestSchema = () => z.object({ kind: z.string(), detail: z._default(z.record(z.string(), z.string()), {}) });

const judgedReceiptSchema = () =>
  z.object({ receipt: z.string(), findings: z.array(workFindingSchema()), newFailures: z.array(z.string()) });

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
    /** The source and the checks when a cycle or goal last closed through its gates. */
    lastJudged: z.optional(z.object({ source: z.string(), checks: z.array(checkSchema()) })),
    /** What comparing with the baseline showed about subagents' latest receipts. */
    judgedReceipts: z.optional(z.array(judgedReceiptSchema())),
    /** The findings that the agent was last shown. */
    shownFindings: z.optional(z.array(workFindingSchema())),
    /** The receipt that settled a subagent's missing evidence, by subagent. */
    resolved: z._default(z.record(z.string(), z.string()), {}),
    /** The sessions that owned this work before, oldest first. Their pins and unsettled evidence still count. */
    formerOwners: z._default(z.array(z.string()), []),
    /** The session that took the cycle and goal over. */
    handedTo: z.optional(z.string()),
    requests: z._default(z.array(requestSchema()), []),
    history: z._default(z.array(historyEntrySchema()), []),
  });

export type JudgedReceipt = z.infer<ReturnType<typeof judgedReceiptSchema>>;
export type Request = z.infer<ReturnType<typeof requestSchema>>;
export type Work = z.infer<ReturnType<typeof workSchema>>;

export const WORK: Format<Work> = { version: 1, schema: workSchema };

export const HISTORY_LIMIT = 400;

export function emptyWork(): Work {
  return { ledger: [], addedChecks: [], resolved: {}, formerOwners: [], requests: [], history: [] };
}

export function addHistory(work: Work, by: Mover, text: string, detail?: HistoryDetail): void {
  const open = work.cycle ?? (isOpenGoal(work.goal) ? work.goal : undefined);
  pushBounded(work.history, { at: Date.now(), by, text, work: open?.id, detail }, HISTORY_LIMIT);
}

export function hasOpenWork(work: Work): boolean {
  return work.cycle !== undefined || isOpenGoal(work.goal);
}
