/** Keeps the best passages of all that it is shown. */
import type { CatalogEntry } from "./catalog.ts";
import type { Passage } from "./parts.ts";
import type { Query } from "./query.ts";
import { fold } from "./tokens.ts";

export interface Hit {
  entry: CatalogEntry;
  passage: Passage;
  score: number;
  /** It has every word. */
  complete: boolean;
  /** Where the best match starts in the folded text. */
  position: number;
}

/** A passage with less of the words' weight than this is noise. */
const MIN_COVERAGE = 0.25;
const TYPICAL_CHARACTERS = 600;
const MONTH_MS = 30 * 86_400_000;

export class Ranking {
  /** The best first. */
  readonly hits: Hit[] = [];
  readonly #shares: number[];

  /** `weights` says how telling each term is. */
  constructor(readonly query: Query, weights: number[], readonly limit: number) {
    const total = weights.reduce((a, b) => a + b, 0);
    this.#shares = weights.map((weight) => weight / total);
  }

  offer(entry: CatalogEntry, passages: Passage[]): void {
    for (const passage of passages) {
      const hit = this.#judge(entry, passage);
      if (hit && hit.score > (this.hits[this.limit - 1]?.score ?? 0)) this.#keep(hit);
    }
  }

  /** Having more of the words counts most, then having them in a row, then BM25's density, then being recent. */
  #judge(entry: CatalogEntry, passage: Passage): Hit | undefined {
    const text = fold(passage.text);
    const damping = 0.3 + 0.9 * text.length / TYPICAL_CHARACTERS;
    let coverage = 0;
    let density = 0;
    let found = 0;
    let rarest: { share: number; pattern: RegExp } | undefined;
    for (const [index, { pattern, exact }] of this.query.terms.entries()) {
      const count = text.match(pattern)?.length ?? 0;
      if (count === 0) continue;
      const share = this.#shares[index] ?? 0;
      found++;
      coverage += share;
      density += share * (count / (count + damping) + Number(text.includes(exact)));
      if (!rarest || share > rarest.share) rarest = { share, pattern };
    }
    if (!rarest || coverage < MIN_COVERAGE) return undefined;
    const complete = found === this.query.terms.length;
    const phraseAt = complete && this.query.phrase ? text.search(this.query.phrase) : -1;
    const recency = MONTH_MS / (MONTH_MS + Math.max(0, Date.now() - passage.at));
    const score = 10 * coverage + (complete ? 3 : 0) + (phraseAt >= 0 ? 2 : 0) + density + 0.15 * recency;
    return { entry, passage, score, complete, position: phraseAt >= 0 ? phraseAt : text.search(rarest.pattern) };
  }

  /** A fork repeats its parent's history word for word, at the same times. */
  #keep(hit: Hit): void {
    const isSame = ({ entry, passage }: Hit) =>
      passage.text === hit.passage.text && passage.at === hit.passage.at && entry.folder === hit.entry.folder &&
      entry.harness === hit.entry.harness;
    if (this.hits.some(isSame)) return;
    this.hits.push(hit);
    this.hits.sort((a, b) => b.score - a.score);
    this.hits.splice(this.limit);
  }
}

/** About `length` characters of the passage around its match, on one line. */
export function snippetOf({ passage: { text }, position }: Hit, length = 240): string {
  // Folding can change the length of a text, so the position is carried back in steps.
  let at = position;
  for (let step = 0; step < 4; step++) at += position - fold(text.slice(0, at)).length;
  const start = Math.max(0, Math.min(at - length / 3, text.length - length));
  const end = start + length;
  let snippet = text.slice(start, end);
  if (start > 0) snippet = `…${snippet.replace(/^\S{0,20}\s|^[\udc00-\udfff]/, "")}`;
  if (end < text.length) snippet = `${snippet.replace(/\s\S{0,20}$|[\ud800-\udbff]$/, "")}…`;
  return snippet.replace(/\s+/g, " ");
}
