import * as z from "zod/mini";

export const TOPICS = ["goal", "constraints", "success"] as const;

export type Topic = typeof TOPICS[number];

export const ledgerEntrySchema = () =>
  z.object({
    id: z.number(),
    kind: z.enum(["question", "assumption", "contradiction"]),
    topic: z.optional(z.enum(TOPICS)),
    text: z.string(),
    /** The answer to a question, or how a contradiction was settled. */
    answer: z.optional(z.string()),
  });

export type LedgerEntry = z.infer<ReturnType<typeof ledgerEntrySchema>>;
