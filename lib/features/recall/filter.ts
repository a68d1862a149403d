/**
 * A Bloom filter of a text's tokens, their beginnings and each two in a row. A search reads the filters to learn which
 * few texts are worth reading; it is wrong about one absent feature in 250, and never about a present one.
 */
import { tokensOf } from "./tokens.ts";

const BITS_PER_FEATURE = 12;
const PROBES = 6;
const PREFIX_LENGTHS = [4, 6, 9];

/** The shortest beginning of a word that a filter knows. */
export const MIN_PREFIX = 4;

/** FNV-1a, cut to the 30 bits that V8 holds without allocating. */
export function hash(text: string, length = text.length): number {
  let value = 0x811c9dc5;
  for (let index = 0; index < length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return scramble(value);
}

function scramble(value: number): number {
  const mixed = Math.imul(value ^ value >>> 15, 0x85ebca6b);
  return (mixed ^ mixed >>> 13) & 0x3fffffff;
}

export const pairFeature = (first: number, second: number): number => scramble(Math.imul(first, 0x9e3779b1) + second);

/** The feature that every word which starts with `stem` has. */
export function prefixFeature(stem: string): number {
  return hash(stem, PREFIX_LENGTHS.findLast((length) => length <= stem.length));
}

export function buildFilter(texts: string[]): Uint8Array {
  const features = new Set<number>();
  for (const text of texts) {
    let previous = 0;
    for (const token of tokensOf(text)) {
      const whole = hash(token);
      features.add(whole).add(pairFeature(previous, whole));
      for (const length of PREFIX_LENGTHS) if (length < token.length) features.add(hash(token, length));
      previous = whole;
    }
  }
  const filter = new Uint8Array(8 + Math.ceil(features.size * BITS_PER_FEATURE / 8));
  for (const feature of features) {
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = bitOf(filter, feature, probe);
      filter[bit >> 3]! |= 1 << (bit & 7);
    }
  }
  return filter;
}

export function mayHave(filter: Uint8Array, feature: number): boolean {
  for (let probe = 0; probe < PROBES; probe++) {
    const bit = bitOf(filter, feature, probe);
    if (!(filter[bit >> 3]! & 1 << (bit & 7))) return false;
  }
  return true;
}

function bitOf(filter: Uint8Array, feature: number, probe: number): number {
  return pairFeature(feature, probe) % (filter.length * 8);
}
