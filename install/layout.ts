/** How a program's code is divided into the chunks that it loads. */

/** A module's path, followed by the names of some of its exports if not all are meant. */
export type Exports = string;

/**
 * What to load as one, with all that it needs and that no earlier tier has, by the chunk's name. What several chunks
 * of a tier share becomes a chunk of its own, so that none loads what it does not need.
 */
export type Tier = Record<string, Exports[]>;

/** Whatever no tier holds stays in the small chunks that its lazy imports make. */
export interface Layout {
  /** Tiers that run most of their code, so that compiling it all at once is quicker than function by function. */
  eager: Tier[];
  lazy: Tier[];
  /** What only a chunk that lists it takes. The others refer to it, and load that chunk when they first use it. */
  rare: Exports[];
}

export interface Layouts {
  general: Layout;
  /** A packed executable holds the program once more for each of these, for when it is started as that hook. */
  hooks: Record<string, Layout>;
}

/** The modules that the layouts name, always in the same order. */
export function modulesOf({ general, hooks }: Layouts): string[] {
  const tiers = [general, ...Object.values(hooks)].flatMap(({ eager, lazy }) => [...eager, ...lazy]);
  return [...new Set(tiers.flatMap((tier) => Object.values(tier).flat()).map((exports) => exports.split(" ")[0]!))];
}
