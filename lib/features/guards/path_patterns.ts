/** Matches resolved paths against protected places: absolute patterns in which `*` stands for any one name. */
import { folded, ignoresSpelling } from "../../base/spelling.ts";
import type { Effects } from "../../shell/effects.ts";
import { realPathIfThere } from "../../base/disk.ts";

export interface PathMatcher {
  /** Whether `path` is one of the places or lies in one. */
  isIn(patterns: string[], path: string): boolean;
  /** The paths that are written or deleted in one of the places, and the folders that take one with them. */
  touched(patterns: string[], effects: Pick<Effects, "writes" | "deletes">): string[];
}

/** Every path that is written or deleted. */
export function changedPaths({ writes, deletes }: Pick<Effects, "writes" | "deletes">): string[] {
  return [...writes, ...deletes].map(({ path }) => path);
}

/** The folders that go with all that is in them. */
export function removedTrees({ deletes }: Pick<Effects, "deletes">): string[] {
  return deletes.filter(({ recursive, moved }) => recursive || moved).map(({ path }) => path);
}

/** A matcher remembers what it found on disk, as most places share their parents. Keep one for one call only. */
export function pathMatcher(): PathMatcher {
  const known = new Map<string, string | undefined>([["", ""]]);
  const spelt = new Map<string, string[][]>();

  /** The real path, if there is such a file. */
  function existing(path: string): string | undefined {
    if (!known.has(path)) known.set(path, existing(parentOf(path)) === undefined ? undefined : realPathIfThere(path));
    return known.get(path);
  }

  const entry = (path: string): string => destination(parentOf(path)) + path.slice(path.lastIndexOf("/"));
  const destination = (path: string): string => existing(path) ?? entry(path);

  /** A place that is a link is protected under both names: one can be deleted, and the other written. */
  function spellings(pattern: string): string[][] {
    const [fixed = pattern] = pattern.split("/*", 1);
    const names = spelt.get(pattern) ??
      [entry(fixed), destination(fixed)].map((start) => namesOf(start + pattern.slice(fixed.length)));
    spelt.set(pattern, names);
    return names;
  }

  function isIn(patterns: string[], path: string): boolean {
    const names = namesOf(path);
    const places = patterns.flatMap(spellings).filter((place) => place.length <= names.length);
    if (places.some((place) => agree(place, names))) return true;
    // A file that does not exist yet has no stored name, and the disk may take `Belay.toml` for `belay.toml`.
    const foldedNames = names.map(folded);
    return places.some((place) => agree(place.map(folded), foldedNames)) && ignoresSpelling(nearestExisting(path));
  }

  function nearestExisting(path: string): string {
    return existing(path) ?? nearestExisting(parentOf(path));
  }

  function holds(patterns: string[], folder: string): boolean {
    const names = namesOf(folder);
    return patterns.flatMap(spellings).some((place) => {
      if (place.length <= names.length || !agree(place, names)) return false;
      const [fixed = ""] = `/${[...names, ...place.slice(names.length)].join("/")}`.split("/*", 1);
      return existing(fixed) !== undefined;
    });
  }

  return {
    isIn,
    touched: (patterns, effects) => [
      ...changedPaths(effects).filter((path) => isIn(patterns, path)),
      ...removedTrees(effects).filter((folder) => holds(patterns, folder)),
    ],
  };
}

const parentOf = (path: string) => path.slice(0, path.lastIndexOf("/"));
const namesOf = (path: string) => path.split("/").filter(Boolean);

/** Whether the two are alike as far as the shorter goes. */
function agree(place: string[], names: string[]): boolean {
  const fits = (pattern: string, name: string) =>
    pattern[0] === "*" ? name.endsWith(pattern.slice(1)) : pattern === name;
  return place.every((pattern, index) => index >= names.length || fits(pattern, names[index]!));
}
