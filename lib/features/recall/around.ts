import type { Archive } from "./archive.ts";
import type { CatalogEntry } from "./catalog.ts";
import type { Passage } from "./parts.ts";

export interface Excerpt {
  entry: CatalogEntry;
  passages: Passage[];
  /** The number of the session's last passage. */
  total: number;
}

/** Passages `first` to `last` of each session or memory file in the archive, by id. */
export function excerpts(archive: Archive, first: number, last: number): Excerpt[] {
  const found = new Map<string, Excerpt>();
  const take = (entry: CatalogEntry, run: Passage[]) => {
    const { passages = [], total = 0 } = found.get(entry.id) ?? {};
    const fresh = run.filter(({ number }) => number > total && number >= first && number <= last);
    found.set(entry.id, { entry, passages: [...passages, ...fresh], total: Math.max(total, run.at(-1)?.number ?? 0) });
  };
  for (const { entry, part } of archive.indexed) take(entry, archive.parts.passages(part));
  for (const { entry, passages } of archive.unindexed()) take(entry, passages);
  return [...found.values()];
}
