import { BelayError } from "../../base/errors.ts";
import { plural } from "../../base/text.ts";
import { type Archive, withArchive } from "./archive.ts";
import type { CatalogEntry } from "./catalog.ts";
import { completeId } from "./ids.ts";
import type { Passage } from "./parts.ts";
import { progressReporter } from "./progress.ts";
import type { RecallScope } from "./scope.ts";

export interface Excerpt {
  entry: CatalogEntry;
  passages: Passage[];
  /** The number of the session's last passage. */
  total: number;
}

/**
 * The passages on each side of `place`, which is `<id>:<passage>`. A bare id stands for the start of the session.
 * `next` is the place to read on from, if the session goes on.
 */
export async function readAround(
  scope: RecallScope,
  place: string,
  around: number,
): Promise<{ excerpt: Excerpt; next?: string }> {
  const [given = "", middle] = place.split(/:(?=\d+$)/);
  const first = middle ? Number(middle) - around : 1;
  const last = first + 2 * around;
  const isVisible = (entry: CatalogEntry) => entry.id.startsWith(given) && scope.isVisible(entry);
  const access = { env: scope.env, isVisible, onProgress: progressReporter() };
  const found = await withArchive(access, (archive) => excerpts(archive, first, last));

  const id = completeId(given, found.map(({ entry }) => entry.id));
  const excerpt = found.find(({ entry }) => entry.id === id);
  if (!excerpt?.passages.length) throw new BelayError(`${id} has only ${plural(excerpt?.total ?? 0, "passage")}.`);
  if (last >= excerpt.total) return { excerpt };
  return { excerpt, next: `${id}:${Math.min(last + around + 1, excerpt.total)}` };
}

/** Passages `first` to `last` of each session or memory file in the archive, by id. */
function excerpts(archive: Archive, first: number, last: number): Excerpt[] {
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
