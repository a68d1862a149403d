/** What the adapter remembers of a session between hooks. */
import * as z from "zod/mini";
import type { Format } from "../../state/document.ts";

const openChildSchema = () =>
  z.object({
    id: z.string(),
    type: z.optional(z.string()),
    /** The start of its prompt. */
    prompt: z.string(),
    /** Set once a transcript has been taken for this subagent's, which tells apart two with the same prompt. */
    transcript: z.optional(z.string()),
  });

/** A subagent whose `invoke_agent` call has not returned. */
export type OpenChild = z.infer<ReturnType<typeof openChildSchema>>;

const notesSchema = () =>
  z.object({
    open: z._default(z.array(openChildSchema()), []),
    /** How much of the transcript has been searched for compressions. */
    searched: z._default(z.number(), 0),
  });

export type GeminiNotes = z.infer<ReturnType<typeof notesSchema>>;

export const NOTES: Format<GeminiNotes> = { version: 1, schema: notesSchema };
