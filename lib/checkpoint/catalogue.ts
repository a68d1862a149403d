import type { Format } from "../state/document.ts";
import { count, list, matching, maybeText, number, object, text } from "../state/schema.ts";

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
  /** The git tree of the files. */
  tree: string;
  /** The git tree of the attachment, and of the facts that a tree of files cannot hold. */
  extras: string;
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
  version: 1,
  schema() {
    const objectId = matching(/^[\da-f]+$/);
    return object({
      checkpoints: list(object({
        id: text,
        at: number,
        why: text,
        session: maybeText,
        tree: objectId,
        extras: objectId,
        changes: object({ added: count, changed: count, removed: count, paths: list(text) }),
        skipped: list(text),
      })),
      prunedAt: count,
      addedBytes: count,
    });
  },
};
