import * as z from "zod/mini";
import type { Format } from "../state/document.ts";

/** What a checkpoint changed against the one before it. */
export interface Summary {
  added: number;
  changed: number;
  removed: number;
  /** The first few of those files. */
  paths: string[];
}

export interface Checkpoint {
  id: string;
  at: number;
  why: string;
  /** The session whose hook or command took it. */
  session?: string;
  /** The branch that was checked out, else the commit. Format 1 has none. */
  branch?: string;
  /** It holds only the files that a call put at risk, and says nothing of the others. */
  partial?: boolean;
  /** The git tree of the files. */
  tree: string;
  /** The git tree of the attachment, and of the facts that a tree of files cannot hold. */
  extras: string;
  /** For a partial checkpoint, all that it holds. */
  changes: Summary;
  /** The first few files that were too large or could not be read. */
  skipped: string[];
}

/** The checkpoints of one working tree. Writing it is the one step that makes a checkpoint exist. */
export interface Catalogue {
  /** Oldest first. */
  checkpoints: Checkpoint[];
  prunedAt: number;
  /** The size of the files stored since, before compression. */
  addedBytes: number;
}

export const CATALOGUE: Format<Catalogue> = {
  // A reader of format 1 would take a partial checkpoint for a whole one, and remove every other file.
  version: 2,
  schema() {
    const objectId = z.string().check(z.regex(/^[\da-f]+$/));
    return z.object({
      checkpoints: z._default(
        z.array(z.object({
          id: z.string(),
          at: z.number(),
          why: z.string(),
          session: z.optional(z.string()),
          branch: z.optional(z.string()),
          partial: z.optional(z.boolean()),
          tree: objectId,
          extras: objectId,
          changes: z.object({
            added: z._default(z.number(), 0),
            changed: z._default(z.number(), 0),
            removed: z._default(z.number(), 0),
            paths: z._default(z.array(z.string()), []),
          }),
          skipped: z._default(z.array(z.string()), []),
        })),
        [],
      ),
      prunedAt: z._default(z.number(), 0),
      addedBytes: z._default(z.number(), 0),
    });
  },
};
