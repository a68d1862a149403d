import * as z from "zod/mini";
import { OUTCOMES } from "./cycle.ts";
import { settledFindingSchema, workFindingSchema } from "./findings.ts";

const MOVERS = ["agent", "user", "belay"] as const;

export type Mover = typeof MOVERS[number];

const runSummarySchema = () =>
  z.object({
    name: z.string(),
    exitCode: z.number(),
    ms: z.number(),
    /** Such as `12 tests passed, 1 failed`. */
    tests: z.optional(z.string()),
    /** The first few tests that failed. */
    failed: z.optional(z.array(z.string())),
  });

export type RunSummary = z.infer<ReturnType<typeof runSummarySchema>>;

/** What an entry says, as data for a report. */
const historyDetailSchema = () =>
  z.discriminatedUnion("kind", [
    z.object({
      kind: z.literal("checks"),
      /** Missing if the agent ran the check itself. */
      receipt: z.optional(z.string()),
      results: z.array(runSummarySchema()),
    }),
    z.object({ kind: z.literal("findings"), findings: z.array(workFindingSchema()) }),
    z.object({
      kind: z.literal("turn"),
      checks: z.array(z.object({ name: z.string(), state: z.enum(["passed", "accepted", "failed", "unrun"]) })),
      findings: z.array(workFindingSchema()),
    }),
    z.object({
      kind: z.literal("review"),
      subject: z.enum(["plan", "change"]),
      verdict: z.enum(["PASS", "FAIL"]),
      reasons: z.string(),
    }),
    z.object({
      kind: z.literal("closed"),
      outcome: z.enum(OUTCOMES),
      open: z.array(workFindingSchema()),
      settled: z.array(settledFindingSchema()),
    }),
  ]);

export const historyEntrySchema = () =>
  z.object({
    at: z.number(),
    by: z.enum(MOVERS),
    text: z.string(),
    /** The id of the cycle that was open, else of the goal. */
    work: z.optional(z.string()),
    detail: z.optional(historyDetailSchema()),
  });

export type HistoryDetail = z.infer<ReturnType<typeof historyDetailSchema>>;
export type HistoryEntry = z.infer<ReturnType<typeof historyEntrySchema>>;
