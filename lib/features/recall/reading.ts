/** Reads a transcript or memory file on from where its entry left off. */
import { basename, isAbsolute } from "@std/path/posix";
import { digest } from "../../base/digest.ts";
import { readText } from "../../base/files.ts";
import { readRange } from "../../base/lines.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { oneLine } from "../../base/text.ts";
import { HISTORIES, type Said } from "../../harness/history.ts";
import { isAppendOnly, readRecords } from "../../harness/transcript_file.ts";
import { fileKey } from "../../state/keys.ts";
import type { CatalogEntry, HistoryFile } from "./catalog.ts";
import { hash } from "./filter.ts";
import { repositoryOf } from "./layout.ts";
import type { Parts, Passage } from "./parts.ts";
import { addSaid } from "./passages.ts";

/** A part is written again whenever its session grows, and read whole by a search. */
const PART_CHARACTERS = 256 * 1024;
const SEAL_BYTES = 512;
const MAX_MEMORY_BYTES = 8 * 1024 * 1024;

/** Raise it when the same file would now be read differently, and every file is read again. */
export const READER_REVISION = 2;

/** Whether a file's text may be used, going by what is known of it. */
export type Admits = (entry: CatalogEntry) => boolean;

/** The entry to read `file` into: what is known of it if it has only grown, else a blank one. */
export function entryToRead(file: HistoryFile, known?: CatalogEntry): CatalogEntry {
  const hasOnlyGrown = known && !known.withheld && isAppendOnly(file.path) && file.size > known.size &&
    sealOf(known) === known.seal;
  if (hasOnlyGrown) return { ...known, ...file, parts: [...known.parts] };
  const { harness, kind, path, size, modified } = file;
  const blank = { id: "", lastSaidAt: 0, offset: 0, seal: 0, parts: [] };
  return { harness, kind, path, size, modified, revision: READER_REVISION, ...blank };
}

/** The entry with nothing left in it that anyone said. */
export function withoutText(entry: CatalogEntry): CatalogEntry {
  return { ...entry, withheld: true, parts: [], request: undefined, title: undefined, name: undefined };
}

/**
 * Gives the file's new passages in runs of a part's size, and brings `entry` up to date but for its `parts`. The last
 * of those is taken off and opens the first run. A file that is not admitted is left at its first message.
 */
export function* readOn(entry: CatalogEntry, parts: Parts, admits: Admits): Generator<Passage[]> {
  const last = entry.parts.pop();
  let run = last ? parts.passages(last) : [];
  let characters = last?.textBytes ?? 0;
  let isAdmitted = false;
  for (const said of entry.kind === "memory" ? memoryText(entry) : conversation(entry)) {
    isAdmitted ||= admits(identify(entry));
    if (!isAdmitted) break;
    entry.lastSaidAt = said.at ?? Math.floor(entry.modified);
    addSaid(run, { ...said, at: entry.lastSaidAt });
    entry.request ??= label(run.find(({ role }) => role === "user")?.text);
    characters += said.text.length;
    if (characters < PART_CHARACTERS || run.length < 2) continue;
    // The newest passage stays, as the next one takes its number from it and may revise it.
    yield run.slice(0, -1);
    run = run.slice(-1);
    characters = 0;
  }
  if (!admits(identify(entry))) {
    Object.assign(entry, withoutText(entry));
    return;
  }
  Object.assign(entry, { seal: sealOf(entry), title: label(entry.title), name: label(entry.name) });
  if (run.length) yield run;
}

function* conversation(entry: CatalogEntry): Generator<Said> {
  const history = HISTORIES[entry.harness];
  if (entry.offset === 0) Object.assign(entry, history.placeFacts(entry.path));
  const read = history.reader(entry.path);
  for (const record of readRecords(entry.path, entry)) yield* read(record, entry).filter((said) => said.text);
}

function memoryText(entry: CatalogEntry): Said[] {
  const text = entry.size > MAX_MEMORY_BYTES ? "" : readText(entry.path) ?? "";
  Object.assign(entry, HISTORIES[entry.harness].memoryFacts(entry.path, text));
  return [{ role: "memory", text }];
}

function identify(entry: CatalogEntry): CatalogEntry {
  const session = entry.session ?? basename(entry.path).split(".")[0] ?? "";
  entry.id = entry.kind === "memory" ? `memory-${digest(entry.path).slice(0, 10)}` : fileKey(session);
  if (entry.folder && isAbsolute(entry.folder)) entry.repository ??= repositoryOf(entry.folder);
  return entry;
}

function label(text: string | undefined): string | undefined {
  // The copy lets go of the long message that V8 would otherwise keep behind a slice of it.
  return text ? structuredClone(oneLine(maskSecrets(text), 200)) : undefined;
}

function sealOf({ path, offset }: CatalogEntry): number {
  const length = isAppendOnly(path) ? Math.min(offset, SEAL_BYTES) : 0;
  return hash(String.fromCharCode(...readRange(path, offset - length, length)));
}
