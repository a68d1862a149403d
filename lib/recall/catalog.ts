/** The list of every file that the index knows, and how far it has read each. */
import { replaceFile } from "../base/files.ts";
import type { Facts } from "../harness/history.ts";
import { HARNESS_NAMES, type HarnessName } from "../harness/names.ts";
import { DamagedStateError, Document, type Format } from "../state/document.ts";
import { array, checked, object } from "../state/schema.ts";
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

const isText = (value: unknown) => typeof value === "string";
const isNumber = (value: unknown) => typeof value === "number";
const isMaybeText = (value: unknown) => value === undefined || isText(value);
const isMaybeFlag = (value: unknown) => value === undefined || typeof value === "boolean";

function isPart(part: Part | null): boolean {
  return !!part && isText(part.name) && UUID.test(part.name) && isNumber(part.filterBytes) && isNumber(part.textBytes);
}

/** Every search reads thousands of entries, so one is checked in one go and not copied. */
function isEntry(value: unknown): boolean {
  const entry = value as Entry | null;
  return !!entry && HARNESS_NAMES.includes(entry.harness) && (entry.kind === "session" || entry.kind === "memory") &&
    isText(entry.path) && isText(entry.id) &&
    [entry.size, entry.modified, entry.lastSaidAt, entry.offset, entry.seal].every(isNumber) &&
    [entry.session, entry.folder, entry.title, entry.name, entry.repository, entry.request].every(isMaybeText) &&
    [entry.child, entry.global, entry.withheld].every(isMaybeFlag) &&
    Array.isArray(entry.parts) && entry.parts.every(isPart);
}

const FORMAT: Format<{ entries: Entry[] }> = {
  version: 1,
  durable: false,
  schema: () => object({ entries: array(checked<Entry>("an indexed file", isEntry)) }),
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
