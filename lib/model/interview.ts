import * as z from "zod/mini";

export const TOPICS = ["goal", "constraints", "success"] as const;

export type Topic = typeof TOPICS[number];

export interface LedgerEntry {
  id: number;
  kind: "question" | "assumption" | "contradiction";
  topic?: Topic;
  text: string;
  /** The answer to a question, or how a contradiction was settled. */
  answer?: string;
}

export const ledgerEntrySchema = (): z.ZodMiniType<LedgerEntry> =>
  z.object({
    id: z.number(),
    kind: z.enum(["question", "assumption", "contradiction"]),
    topic: z.optional(z.enum(TOPICS)),
    text: z.string(),
    answer: z.optional(z.string()),
  });
