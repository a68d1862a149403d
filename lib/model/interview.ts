import * as v from "valibot";
import { maybeText, text } from "../state/schema.ts";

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

export const ledgerEntrySchema = (): v.GenericSchema<unknown, LedgerEntry> =>
  v.object({
    id: v.number(),
    kind: v.picklist(["question", "assumption", "contradiction"]),
    topic: v.optional(v.picklist(TOPICS)),
    text,
    answer: maybeText,
  });
