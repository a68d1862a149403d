/** Narrows by the filters, then reads and ranks the likeliest text. */
import { type Archive, withArchive } from "./archive.ts";
import { mayHave } from "./filter.ts";
import { progressReporter } from "./progress.ts";
import type { Query } from "./query.ts";
import { type Hit, Ranking } from "./ranking.ts";
import type { RecallScope } from "./scope.ts";

/** How much indexed text a search reads once it has a hit with every word, and how much without. */
const READ_BYTES = 3 * 1024 * 1024;
const MAX_READ_BYTES = 12 * 1024 * 1024;
const HITS_ELSEWHERE = 30;

export interface SearchResults {
  hits: Hit[];
  /** The words are so common that some text which has them all was left unread. */
  truncated: boolean;
}

/** Searches the caller's repository, or with `everywhere` all that the caller may see. */
export function search(
  scope: RecallScope,
  query: Query,
  { limit, everywhere }: { limit: number; everywhere: boolean },
): Promise<SearchResults> {
  const isVisible = everywhere ? scope.isVisible : scope.isHere;
  const access = { env: scope.env, isVisible, onProgress: progressReporter() };
  return withArchive(access, (archive) => searchArchive(archive, query, limit));
}

/** The repositories and folders that have the best hits of a search everywhere. */
export async function foldersWithHits(scope: RecallScope, query: Query): Promise<string[]> {
  const { hits } = await search(scope, query, { limit: HITS_ELSEWHERE, everywhere: true });
  return [...new Set(hits.map(({ entry }) => entry.repository ?? "an unknown folder"))];
}

function searchArchive(archive: Archive, query: Query, limit: number): SearchResults {
  const { likely, weights } = narrow(archive, query);
  const ranking = new Ranking(query, weights, limit);
  let bytes = 0;
  let read = 0;
  for (const { entry, part, terms } of likely) {
    const hasEnough = ranking.hits[0]?.complete || ranking.hits.length > 0 && terms.includes(false);
    if (bytes > (hasEnough ? READ_BYTES : MAX_READ_BYTES)) break;
    ranking.offer(entry, archive.parts.passages(part));
    bytes += part.textBytes;
    read++;
  }
  for (const { entry, passages } of archive.unindexed()) ranking.offer(entry, passages);
  return { hits: ranking.hits, truncated: likely.slice(read).some(({ terms }) => !terms.includes(false)) };
}

/** The parts that may hold a term, the likeliest and then the newest first, and how telling each term is. */
function narrow({ parts, indexed }: Archive, query: Query) {
  const probed = indexed.map(({ entry, part }) => {
    const filter = parts.filter(part);
    const has = (feature: number) => mayHave(filter, feature);
    return { entry, part, terms: query.terms.map(({ features }) => features.every(has)), hints: query.hints.map(has) };
  });
  const weights = rarities(probed.map(({ terms }) => terms), query.terms.length);
  const hintWeights = rarities(probed.map(({ hints }) => hints), query.hints.length);
  const likely = probed.filter(({ terms }) => terms.includes(true))
    .map((found) => ({ ...found, reach: sumOf(weights, found.terms), promise: sumOf(hintWeights, found.hints) }))
    .reverse()
    .sort((a, b) => b.reach - a.reach || b.promise - a.promise || b.entry.lastSaidAt - a.entry.lastSaidAt);
  return { likely, weights };
}

/** The inverse document frequency of each column, smoothed so that no word of a small archive counts for nothing. */
function rarities(rows: boolean[][], columns: number): number[] {
  return Array.from({ length: columns }, (_, column) => {
    const count = rows.filter((row) => row[column]).length;
    return 1 + Math.log((rows.length + 1) / (count + 1));
  });
}

function sumOf(weights: number[], present: boolean[]): number {
  return weights.reduce((sum, weight, index) => present[index] ? sum + weight : sum, 0);
}
