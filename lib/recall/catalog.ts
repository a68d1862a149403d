/** The list of every file that the index knows, and how far it has read each. */
import { replaceFile } from "../base/files.ts";
import type { Facts } from "../harness/history.ts";
import { HARNESS_NAMES, type HarnessName } from "../harness/names.ts";
import { DamagedStateError, Document, type Format } from "../state/document.ts";
import { array, boolean, matching, maybeText, number, object, oneOf, optional, text } from "../state/schema.ts";
import type { Store } from "../state/store.ts";
import { CATALOG } from "./layout.ts";
import type { Part } from "./parts.ts";

/** A transcript or memory file as it is on disk now. */
export interface SourceFile {
  harness: HarnessName;
  kind: "session" | "memory";
  path: string;
  size: number;
  modified: number;
}

export interface Entry extends SourceFile, Facts {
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

const FORMAT: Format<{ entries: Entry[] }> = {
  version: 1,
  durable: false,
  schema() {
    const maybeFlag = optional(boolean);
    const entry = object({
      harness: oneOf(HARNESS_NAMES),
      kind: oneOf(["session", "memory"]),
      path: text,
      size: number,
      modified: number,
      session: maybeText,
      folder: maybeText,
      child: maybeFlag,
      global: maybeFlag,
      title: maybeText,
      name: maybeText,
      id: text,
      repository: maybeText,
      request: maybeText,
      lastSaidAt: number,
      offset: number,
      seal: number,
      parts: array(object({ name: matching(UUID), filterBytes: number, textBytes: number })),
      withheld: maybeFlag,
    });
    return object({ entries: array(entry) });
  },
};

/** A catalog that cannot be understood is an empty one: the transcripts hold all that it did. */
export function readCatalog(home: Store): Entry[] {
  try {
    return new Document(home, CATALOG, FORMAT).read()?.entries ?? [];
  } catch (error) {
    if (error instanceof DamagedStateError) return [];
    throw error;
  }
}

/** The caller holds the writer's lock. */
export function writeCatalog(home: Store, entries: Entry[]): void {
  const catalog = new Document(home, CATALOG, FORMAT);
  replaceFile(catalog.path, catalog.serialize({ entries }), FORMAT);
}
