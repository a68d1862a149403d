/** Everything that a caller may recall, current to the moment even where the index cannot be written. */
import type { Env } from "../../base/env.ts";
import { errorCode } from "../../base/errors.ts";
import { LockBusyError } from "../../lock.ts";
import { homeStore, StateError } from "../../state/store.ts";
import { type CatalogEntry, readCatalog } from "./catalog.ts";
import { makeIndexFolders } from "./layout.ts";
import { DamagedPartError, type Part, Parts, type Passage } from "./parts.ts";
import { admission } from "./privacy.ts";
import { type Admits, readOn } from "./reading.ts";
import { refreshIndex, type RefreshOptions } from "./refresh.ts";
import { survey } from "./survey.ts";

/** A longer wait for another writer would cost more than reading past the index. */
const WRITER_WAIT_MS = 50;

export interface Archive {
  parts: Parts;
  indexed: { entry: CatalogEntry; part: Part }[];
  /** What the index lacks, read from the harnesses' own files. It can repeat passages of `indexed`. */
  unindexed(): Iterable<{ entry: CatalogEntry; passages: Passage[] }>;
}

/** Runs `read` on the entries that `isVisible`, again if it meets a part that has to be replaced. */
export async function withArchive<T>(
  { env, isVisible, onProgress }: { env: Env; isVisible: Admits; onProgress?: RefreshOptions["onProgress"] },
  read: (archive: Archive) => T,
): Promise<T> {
  let options: RefreshOptions = { waitMs: WRITER_WAIT_MS, onProgress };
  while (true) {
    try {
      return read(await openArchive(env, isVisible, options));
    } catch (error) {
      if (!(error instanceof DamagedPartError) || options.rebuild) throw error;
      options = options.damaged ? { ...options, rebuild: true } : { ...options, damaged: [error.part.name] };
    }
  }
}

async function openArchive(env: Env, isVisible: Admits, options: RefreshOptions): Promise<Archive> {
  const home = homeStore(env);
  const parts = new Parts(home);
  const partsOf = (entries: CatalogEntry[]) => entries.flatMap((entry) => entry.parts.map((part) => ({ entry, part })));
  try {
    makeIndexFolders(home);
    const { entries } = await refreshIndex(env, options);
    return { parts, indexed: partsOf(entries.filter(isVisible)), unindexed: () => [] };
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
  const admits = admission(env);
  const isUsable: Admits = (entry) => isVisible(entry) && admits(entry);
  const stored = parts.names();
  for (const name of options.damaged ?? []) stored.delete(name);
  const { current, behind } = survey(options.rebuild ? [] : readCatalog(home), stored, admits, env);
  return {
    parts,
    indexed: partsOf([...current, ...behind].filter(isUsable)),
    *unindexed() {
      for (const entry of behind) {
        try {
          for (const passages of readOn(entry, parts, isUsable)) yield { entry, passages };
        } catch (error) {
          // One file that cannot be read must not hide the others.
          if (!errorCode(error)) throw error;
        }
      }
    },
  };
}

/** A sandbox, a full disk or another writer. */
function isUnwritable(error: unknown): boolean {
  return error instanceof LockBusyError || error instanceof StateError || errorCode(error) !== undefined;
}
