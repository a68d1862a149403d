/** What a report needs of a cycle or goal. It outlasts the session's history, which keeps only the latest entries. */
import * as z from "zod/mini";
import { type Cycle, idSchema, OUTCOMES, PHASES } from "./cycle.ts";
import { settledFindingSchema, WORK_KINDS, workFindingSchema } from "./findings.ts";
import { criteriaOf, type Goal, goalSchema, isOpenGoal } from "./goal.ts";
import { ledgerEntrySchema } from "./interview.ts";
import type { Work } from "./work.ts";

const fileDiffSchema = () =>
  z.object({
    path: z.string(),
    status: z.enum(["added", "changed", "removed"]),
    added: z.number(),
    removed: z.number(),
    /** Each line starts with a space, `+` or `-`. Secrets are masked. */
    hunks: z.array(z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) })),
    /** Why lines are missing. */
    note: z.optional(z.string()),
    /** A digest of the file's text afterwards. */
    after: z.optional(z.string()),
  });

export const workRecordSchema = () =>
  z.object({
    id: idSchema(),
    subject: z.enum(["cycle", "goal"]),
    title: z.string(),
    kind: z.optional(z.enum(WORK_KINDS)),
    phase: z.optional(z.enum(PHASES)),
    /** The goal that a cycle ran under, and the step that it worked on. */
    goal: z.optional(z.string()),
    step: z.optional(z.number()),
    steps: goalSchema().shape.steps,
    criteria: goalSchema().shape.criteria,
    ledger: z.array(ledgerEntrySchema()),
    /** The sessions that worked on it before the one that closed it. */
    formerOwners: z._default(z.array(z.string()), []),
    startedAt: z.number(),
    endedAt: z.optional(z.number()),
    outcome: z.optional(z.enum(OUTCOMES)),
    /** The hash of the source that the gates judged. */
    source: z.optional(z.string()),
    notes: z.array(z.string()),
    open: z.array(workFindingSchema()),
    settled: z.array(settledFindingSchema()),
    /** The change from the baseline. A goal has only what came after its last cycle. */
    files: z.optional(z.array(fileDiffSchema())),
  });

export type FileDiff = z.infer<ReturnType<typeof fileDiffSchema>>;
export type WorkRecord = z.infer<ReturnType<typeof workRecordSchema>>;

export const BLANK_RECORD = { steps: [], criteria: [], ledger: [], formerOwners: [], notes: [], open: [], settled: [] };

export function recordOfCycle(cycle: Cycle, { goal, ledger, formerOwners }: Work): WorkRecord {
  const { id, task: title, kind, phase, step, startedAt } = cycle;
  const under = isOpenGoal(goal) ? goal?.id : undefined;
  const facts = { id, title, kind, phase, goal: under, step, ledger, formerOwners, startedAt };
  return { ...BLANK_RECORD, subject: "cycle", ...facts };
}

export function recordOfGoal(goal: Goal, { ledger, formerOwners }: Work): WorkRecord {
  const { id, objective: title, steps, startedAt = 0, endedAt, notes, status } = goal;
  const endings = { active: undefined, blocked: undefined, abandoned: "abandoned", complete: "verified" } as const;
  const outcome = goal.outcome ?? endings[status];
  const facts = { id, title, steps, criteria: criteriaOf(goal), ledger, startedAt, endedAt, outcome, notes };
  return { ...BLANK_RECORD, subject: "goal", ...facts, formerOwners, ...goal.carried };
}
