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

/** A person's prompt: when it came, and its start, with secrets masked. */
const promptSchema = () => z.object({ at: z.number(), text: z.string() });

/** A file that a checkpoint holds beside its tree. The path is absolute. */
const copySchema = () =>
  z.object({
    path: z.string(),
    mode: z.number(),
    /** The path that it was saved under, if the project has been moved since. */
    savedAs: z.optional(z.string()),
  });

export type Copy = z.infer<ReturnType<typeof copySchema>>;

const checkpointSchema = () =>
  z.object({
    id: z.string(),
    at: z.number(),
    why: z.string(),
    /** The session whose hook or command took it. */
    session: z.optional(z.string()),
    /** The prompt that the session was working on. */
    prompt: z.optional(promptSchema()),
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
    copies: z.optional(z.array(copySchema())),
    /** Copies of ignored files that no call named. They come back only by name, or if their turn changed them. */
    spares: z.optional(z.array(copySchema())),
  });

export type Checkpoint = z.infer<ReturnType<typeof checkpointSchema>>;

/** What an agent did for one prompt, from the first call that could change a file until it stopped. */
const turnSchema = () =>
  z.object({
    id: z.string(),
    at: z.number(),
    session: z.string(),
    prompt: z.optional(promptSchema()),
    /** The id of the checkpoint from before that call. It can be an older one that held the same files. */
    start: z.string(),
    /** What `start` is called as the start of this turn. */
    why: z.string(),
    /** The commit that was checked out then. */
    commit: z.optional(z.string()),
    /** The checkpoint from when the agent stopped. There is none while it works, or if it was interrupted. */
    end: z.optional(z.object({ id: z.string(), at: z.number() })),
    /** For each of `start`'s spares, what shows whether its file has changed since. */
    stamps: z.optional(z.array(z.string())),
    /** Those of `start`'s spares whose files had been written or removed when the agent stopped. */
    touched: z.optional(z.array(z.string())),
    undoneAt: z.optional(z.number()),
  });

export type Turn = z.infer<ReturnType<typeof turnSchema>>;

/** The checkpoints of one working tree. Writing it is the one step that makes a checkpoint exist. */
const catalogueSchema = () =>
  z.object({
    /** Oldest first. */
    checkpoints: z._default(z.array(checkpointSchema()), []),
    /** Oldest first. */
    turns: z._default(z.array(turnSchema()), []),
    /** The working tree, so that its checkpoints can be found when it is gone. */
    root: z.optional(z.string()),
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
