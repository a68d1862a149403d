/** The list of every file that the index knows, and how far it has read each. */
import * as z from "zod/mini";
import { replaceFile } from "../../base/files.ts";
import type { HistoryFacts } from "../../harness/history.ts";
import { HARNESS_NAMES, type HarnessName } from "../../harness/names.ts";
import { DamagedStateError, Document, type Format } from "../../state/document.ts";
import type { Store } from "../../state/store.ts";
import { CATALOG } from "./layout.ts";
import type { Part } from "./parts.ts";

/** A transcript or memory file as it is on disk now. */
export interface HistoryFile {
  harness: HarnessName;
  kind: "session" | "memory";
  path: string;
  size: number;
  modified: number;
}

export interface CatalogEntry extends HistoryFile, HistoryFacts {
  /** The session's id, or a name made from the path. Safe to show. */
  id: string;
  repository?: string;
  /** The first thing that the user asked. */
  request?: string;
  lastSaidAt: number;
  /** The bytes read so far, and a hash of the last of them, which shows whether the file was only appended to. */
  offset: number;
  seal: number;
  parts: Part[];
  /** It is a subagent's, excluded or forgotten, so none of its text is kept. */
  withheld?: boolean;
}

const UUID = /^[\da-f]{8}-[\da-f]{4}-[1-8][\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/;

const entrySchema = () =>
  z.object({
    harness: z.enum(HARNESS_NAMES),
    kind: z.enum(["session", "memory"]),
    path: z.string(),
    size: z.number(),
    modified: z.number(),
    session: z.optional(z.string()),
    folder: z.optional(z.string()),
    title: z.optional(z.string()),
    name: z.optional(z.string()),
    child: z.optional(z.boolean()),
    global: z.optional(z.boolean()),
    id: z.string(),
    repository: z.optional(z.string()),
    request: z.optional(z.string()),
    lastSaidAt: z.number(),
    offset: z.number(),
    seal: z.number(),
    parts: z.array(z.object({ name: z.string().check(z.regex(UUID)), filterBytes: z.number(), textBytes: z.number() })),
    withheld: z.optional(z.boolean()),
  });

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
