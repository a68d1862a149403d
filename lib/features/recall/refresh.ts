/** Brings the index up to date. One process at a time writes it, and readers need no lock. */
import type { Env } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { withLock } from "../../lock.ts";
import { homeStore } from "../../state/store.ts";
import { type CatalogEntry, readCatalog, writeCatalog } from "./catalog.ts";
import { setStamp, WRITER_LOCK } from "./layout.ts";
import { writeLists } from "./lists.ts";
import { DamagedPartError, Parts } from "./parts.ts";
import { admission } from "./privacy.ts";
import { type Admits, entryToRead, readOn } from "./reading.ts";
import { survey } from "./survey.ts";

/** How much work a refresh that is killed can lose. */
const SAVE_EVERY_MS = 3000;

export interface Progress {
  files: number;
  totalFiles: number;
  bytes: number;
  totalBytes: number;
}

export interface RefreshOptions {
  /** How long to wait for another writer. */
  waitMs: number;
  /** Reads every file again. */
  rebuild?: boolean;
  /** Parts that could not be read. */
  damaged?: string[];
  /** Called before the first file that needs reading, and after each. */
  onProgress?(progress: Progress): void;
}

export interface Refreshed {
  entries: CatalogEntry[];
  read: number;
  unreadable: string[];
}

/** It makes no folder, so one that was deleted while this ran in the background stays deleted. */
export function refreshIndex(env: Env, options: RefreshOptions): Promise<Refreshed> {
  const home = homeStore(env);
  return withLock(home.path(WRITER_LOCK), () => {
    try {
      return refresh(env, options);
    } catch (error) {
      // Parts that no catalog names must not be what keeps a disk full.
      new Parts(home).removeAllBut(readCatalog(home));
      throw error;
    }
  }, options.waitMs);
}

function refresh(env: Env, { rebuild, damaged = [], onProgress }: RefreshOptions): Refreshed {
  const home = homeStore(env);
  const parts = new Parts(home);
  const admits = admission(env);
  const stored = parts.names();
  for (const name of damaged) stored.delete(name);
  const { current: entries, behind, differs } = survey(rebuild ? [] : readCatalog(home), stored, admits, env);
  const unread = behind.map(({ size, offset }) => size - offset);
  const progress = { files: 0, totalFiles: behind.length, bytes: 0, totalBytes: unread.reduce((a, b) => a + b, 0) };
  const unreadable: string[] = [];
  let savedAt = Date.now();
  if (behind.length) onProgress?.(progress);
  for (const entry of behind) {
    const indexed = indexFile(entry, parts, admits);
    if (indexed) entries.push(indexed);
    else unreadable.push(entry.path);
    progress.bytes += unread[progress.files] ?? 0;
    progress.files++;
    onProgress?.(progress);
    if (Date.now() - savedAt < SAVE_EVERY_MS) continue;
    writeCatalog(home, entries);
    savedAt = Date.now();
  }
  if (differs || rebuild) writeCatalog(home, entries);
  writeLists(home, entries);
  parts.removeAllBut(entries);
  setStamp(home, "finished");
  return { entries, read: behind.length - unreadable.length, unreadable };
}

/** `undefined` if the harness's file cannot be read. A failure to write the index is thrown. */
function indexFile(entry: CatalogEntry, parts: Parts, admits: Admits): CatalogEntry | undefined {
  try {
    for (const run of readOn(entry, parts, admits)) entry.parts.push(parts.write(run));
    return entry;
  } catch (error) {
    if (error instanceof DamagedPartError) return indexFile(entryToRead(entry), parts, admits);
    if (error instanceof BelayError) throw error;
    return undefined;
  }
}
