import * as z from "zod/mini";
import type { Format } from "../state/document.ts";

const objectIdSchema = () => z.string().check(z.regex(/^[\da-f]+$/));

/** What a checkpoint changed against the one before it. */
const summarySchema = () =>
  z.object({
    added: z._default(z.number(), 0),
    changed: z._default(z.number(), 0),
    removed: z._default(z.number(), 0),
    /** The first few of those files. */
    paths: z._default(z.array(z.string()), []),
  });

export type Summary = z.infer<ReturnType<typeof summarySchema>>;

const checkpointSchema = () =>
  z.object({
    id: z.string(),
    at: z.number(),
    why: z.string(),
    /** The session whose hook or command took it. */
    session: z.optional(z.string()),
    /** The branch that was checked out, else the commit. Format 1 has none. */
    branch: z.optional(z.string()),
    /** It holds only the files that a call put at risk, and says nothing of the others. */
    partial: z.optional(z.boolean()),
    /** The git tree of the files. */
    tree: objectIdSchema(),
    /** The git tree of the attachment, and of the facts that a tree of files cannot hold. */
    extras: objectIdSchema(),
    /** For a partial checkpoint, all that it holds. */
    changes: summarySchema(),
    /** The first few files that were too large or could not be read. */
    skipped: z._default(z.array(z.string()), []),
  });

export type Checkpoint = z.infer<ReturnType<typeof checkpointSchema>>;

/** The checkpoints of one working tree. Writing it is the one step that makes a checkpoint exist. */
const catalogueSchema = () =>
  z.object({
    /** Oldest first. */
    checkpoints: z._default(z.array(checkpointSchema()), []),
    prunedAt: z._default(z.number(), 0),
    /** The size of the files stored since, before compression. */
    addedBytes: z._default(z.number(), 0),
  });

export type Catalogue = z.infer<ReturnType<typeof catalogueSchema>>;

export const CATALOGUE: Format<Catalogue> = {
  // A reader of format 1 would take a partial checkpoint for a whole one, and remove every other file.
  version: 2,
  schema: catalogueSchema,
};
