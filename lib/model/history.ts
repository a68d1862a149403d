import * as z from "zod/mini";
import { OUTCOMES } from "./cycle.ts";
import { settledFindingSchema, workFindingSchema } from "./findings.ts";

const MOVERS = ["agent", "user", "belay"] as const;

export type Mover = typeof MOVERS[number];

/** What an entry says, as data for a report. */
const historyDetailSchema = () =>
  z.discriminatedUnion("kind", [
    z.object({
      kind: z.literal("checks"),
      receipt: z.string(),
      results: z.array(z.object({ name: z.string(), exitCode: z.number(), ms: z.number() })),
    }),
    z.object({ kind: z.literal("findings"), findings: z.array(workFindingSchema()) }),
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
