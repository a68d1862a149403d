/** Matches the names that files use with the definitions that they probably mean. There is no type checker to ask. */
import { languageOf } from "./languages.ts";
import type { Definition } from "./outline.ts";
import type { SourceFile } from "./survey.ts";

export interface Reference {
  /** Indexes of files. */
  from: number;
  to: number;
  definition: Definition;
  weight: number;
}

interface Site {
  file: number;
  definition: Definition;
}

/** How likely a use is to mean a definition, by what ties their files together. */
const CERTAIN = 1;
const PROBABLE = 0.5;
const POSSIBLE = 0.1;
/** Use within a file says little about what matters to the rest. */
const OWN_FILE = 0.15;
/** A name with more definitions than this, and nothing to choose by, points at none of them. */
const MAX_GUESSES = 4;
const MAX_SITES = 200;

/** Methods of the languages' own types, which say nothing about a namesake in the project. */
const BUILT_IN = new Set(
  ("get set has add push pop append extend insert remove delete clear map filter find join split slice keys values items " +
    "length len size read write close open format replace match test then catch call apply bind next error log name " +
    "path type value update copy sort index count start end new from into clone iter unwrap collect equals put " +
    "toString to_string forEach indexOf includes contains isEmpty is_empty String Error __init__ constructor").split(
      " ",
    ),
);

export function findReferences(files: SourceFile[]): Reference[] {
  const modules = files.map(moduleOf);
  const sites = sitesByName(files, modules);
  return files.flatMap((file, from) =>
    file.uses.flatMap(([use, count]): Reference[] => {
      const user = modules[from]!;
      const named = sites.get(`${user.family} ${use.replace(/^\./, "")}`);
      if (!named || named.length > MAX_SITES) return [];
      const ratings = named.map(({ file, definition }) => likelihood(use, user, definition, modules[file]!));
      const best = Math.max(...ratings);
      const meant = named.filter((_, index) => ratings[index] === best);
      if (best === 0 || (best <= POSSIBLE && meant.length > MAX_GUESSES)) return [];
      const weight = (best === Infinity ? OWN_FILE : best) * (1 + Math.log(count) / 3) / meant.length;
      return meant.map(({ file: to, definition }) => ({ from, to, definition, weight }));
    })
  );
}

/** A file's own definition hides all others. */
function likelihood(use: string, user: Module, { name, isMember, isPublic }: Definition, owner: Module): number {
  const isDotted = use !== name;
  if (owner === user) return isMember || !isDotted ? Infinity : 0;
  const isNeighbour = owner.isPackage && owner.folder === user.folder;
  const isImported = user.imports.has(owner.name) || user.imports.has(`/${owner.name}`);
  const isInReach = isNeighbour || isImported;
  if (!isPublic && !isInReach) return 0;
  if (isMember && !isDotted) return isInReach && user.imports.has(name) ? CERTAIN : 0;
  if (isMember && BUILT_IN.has(name)) return isInReach ? POSSIBLE : 0;
  if (isMember) return isInReach ? PROBABLE : POSSIBLE;
  if (user.imports.has(name)) return isInReach ? CERTAIN : PROBABLE;
  if (isDotted && isImported && isPublic) return PROBABLE;
  if (isDotted) return isDistinctive(name) ? POSSIBLE : 0;
  if (isNeighbour) return CERTAIN;
  // An `#include` brings in all of a header, and of the headers that it includes.
  if (owner.isHeader && isImported) return CERTAIN;
  if (owner.isHeader && isDistinctive(name)) return PROBABLE;
  // What is left came through a wildcard import or is a global, unless it is just a local variable.
  if (isDistinctive(name)) return isImported ? PROBABLE : POSSIBLE;
  return user.imports.size === 0 ? POSSIBLE / 4 : 0;
}

interface Module {
  /** Files of one family can use each other. */
  family: string;
  /** The word by which an import names it. */
  name: string;
  folder: string;
  imports: Set<string>;
  /** The files of its folder see each other without an import. */
  isPackage: boolean;
  isHeader: boolean;
}

function moduleOf({ path, imports }: SourceFile): Module {
  const parts = path.split("/");
  const [stem = "", ...extensions] = parts.pop()!.split(".");
  const extension = extensions.at(-1) ?? "";
  const language = languageOf(path)!;
  const goesByFolder = language === "go" || (language !== "cpp" && ["index", "__init__", "mod", "lib"].includes(stem));
  return {
    family: ["typescript", "tsx"].includes(language) ? "javascript" : language,
    name: goesByFolder ? parts.findLast((part) => part !== "src") ?? stem : stem,
    folder: parts.join("/"),
    imports: new Set(imports),
    isPackage: ["go", "java", "php"].includes(language),
    isHeader: extension.startsWith("h"),
  };
}

/** Overloads, and a constructor that is named like its class, count as one definition: the first. */
function sitesByName(files: SourceFile[], modules: Module[]): Map<string, Site[]> {
  const sites = new Map<string, Site[]>();
  for (const [file, { definitions }] of files.entries()) {
    for (const definition of definitions) {
      const key = `${modules[file]!.family} ${definition.name}`;
      const named = sites.get(key) ?? [];
      const last = named.at(-1);
      const isRepeat = last?.file === file &&
        (last.definition.parent === definition.parent || last.definition === definitions[definition.parent ?? -1]);
      if (!isRepeat) named.push({ file, definition });
      sites.set(key, named);
    }
  }
  // In C and C++, a header's declaration stands for the definition, which would only repeat its line.
  for (const [key, named] of sites) {
    const declared = named.filter(({ file }) => modules[file]!.isHeader);
    if (declared.length > 0) sites.set(key, declared);
  }
  return sites;
}

/** A single lower-case word, such as `path`, is most likely a local variable. */
function isDistinctive(name: string): boolean {
  return /^[A-Z]..|.[A-Z_]./.test(name) && !BUILT_IN.has(name);
}
