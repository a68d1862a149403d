import { maybeText, number, object, oneOf, optional, type Schema, text } from "../state/schema.ts";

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

export const ledgerEntrySchema = (): Schema<LedgerEntry> =>
  object({
    id: number,
    kind: oneOf(["question", "assumption", "contradiction"]),
    topic: optional(oneOf(TOPICS)),
    text,
    answer: maybeText,
  });
