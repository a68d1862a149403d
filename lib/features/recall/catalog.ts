/** The list of every file that the index knows, and how far it has read each. */
import * as z from "zod/mini";
import { replaceFile } from "../../base/files.ts";
import { HARNESS_NAMES } from "../../harness/names.ts";
import { DamagedStateError, Document, type Format } from "../../state/document.ts";
import type { Store } from "../../state/store.ts";
import { CATALOG } from "./layout.ts";
import { partSchema } from "./parts.ts";

const entrySchema = () =>
  z.object({
    harness: z.enum(HARNESS_NAMES),
    kind: z.enum(["session", "memory"]),
    path: z.string(),
    size: z.number(),
    modified: z.number(),
    // What the file says about itself; see `lib/harness/history.ts`.
    session: z.optional(z.string()),
    folder: z.optional(z.string()),
    title: z.optional(z.string()),
    name: z.optional(z.string()),
    child: z.optional(z.boolean()),
    headless: z.optional(z.boolean()),
    global: z.optional(z.boolean()),
    /** The session's id, or a name made from the path. Safe to show. */
    id: z.string(),
    repository: z.optional(z.string()),
    /** The first thing that the user asked. */
    request: z.optional(z.string()),
    lastSaidAt: z.number(),
    /** The `READER_REVISION` that read it. */
    revision: z.optional(z.number()),
    /** The bytes read so far. */
    offset: z.number(),
    /** A hash of the last of those bytes, which shows whether the file was only appended to. */
    seal: z.number(),
    parts: z.array(partSchema()),
    /** It is a subagent's, excluded or forgotten, so none of its text is kept. */
    withheld: z.optional(z.boolean()),
  });

export type CatalogEntry = z.infer<ReturnType<typeof entrySchema>>;

/** A transcript or memory file as it is on disk now. */
export type HistoryFile = Pick<CatalogEntry, "harness" | "kind" | "path" | "size" | "modified">;

const FORMAT: Format<{ entries: CatalogEntry[] }> = {
  version: 1,
  durable: false,
  schema: () => z.object({ entries: z.array(entrySchema()) }),
};

/** A catalog that cannot be understood is an empty one: the transcripts hold all that it did. */
export function readCatalog(home: Store): CatalogEntry[] {
  try {
    return new Document(home, CATALOG, FORMAT).read()?.entries ?? [];
  } catch (error) {
    if (error instanceof DamagedStateError) return [];
    throw error;
  }
}

/** The caller holds the writer's lock. */
export function writeCatalog(home: Store, entries: CatalogEntry[]): void {
  const catalog = new Document(home, CATALOG, FORMAT);
  replaceFile(catalog.path, catalog.serialize({ entries }), FORMAT);
}
