/** Brings into a copy what lies in the tree but is no source: dependencies, local settings and generated files. */
import { basename, dirname, extname } from "@std/path/posix";
import { entriesOf, lstatOf, removeIfPresent } from "../../base/files.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { isLinkedWorktree } from "../../base/repository.ts";
import { PROJECT_STORE } from "../../state/store.ts";
import { foldersAbove } from "../../tree/names.ts";
import { isCargoTarget } from "./cargo.ts";
import { holdsDependencies, shareDependencies } from "./dependencies.ts";
import { copyEntry, isCache, isWithin } from "./entries.ts";
import type { Relocation } from "./relocation.ts";

/** Paths are relative to the root. */
export interface IgnoredRequest {
  /** The files of the copy, and those of the real tree. */
  copied: string[];
  present: string[];
  /** The source files that differ between the two. What was built from them is stale. */
  swappedSource: string[];
  unwanted: string[];
}

export interface IgnoredFiles {
  /** Stale build output, and what is too large or cannot be read. A check may miss these. */
  leftOut: string[];
  /** Whether some packages are links to the real ones. */
  sharesPackages: boolean;
}

const BUILD_OUTPUT = /^(?:dist|dist-\w+|_?build|out|lib|es|esm|cjs|bin|obj|target|\.(?:build|next|nuxt|output))$/;
/** A single file that was compiled from one with the same stem, as `sum.js` from `sum.ts` or `sum.abi3.so` from `sum.c`. */
const COMPILED = /^(.+?)\.(?:[cm]?js|d\.[cm]?ts|o|class|(?:[\w-]+\.)?so)$/;

/** Up to this size a folder is simply copied, so that nothing can be written through to the real one. */
const COPIED = { files: 2000, bytes: 200 * 2 ** 20 };

export function bringIgnored(request: IgnoredRequest, relocation: Relocation): IgnoredFiles {
  const { root } = relocation;
  const brought: IgnoredFiles = { leftOut: [], sharesPackages: false };
  const swapped = request.swappedSource.map((path) => `${root}/${path}`);
  const bring = (path: string) => {
    if (swapped.some((source) => mayBeBuiltFrom(source, path))) return false;
    if (isWithin(path, COPIED)) copyEntry(path, relocation);
    else if (holdsDependencies(path)) {
      shareDependencies(path, relocation);
      brought.sharesPackages = true;
    } else return false;
    if (basename(path) === "node_modules") removeCaches(path, relocation);
    return true;
  };
  for (const path of ignoredEntries(request, root)) {
    try {
      if (!bring(`${root}/${path}`)) brought.leftOut.push(path);
    } catch (error) {
      // Such as a database's folder that a container made.
      if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
      brought.leftOut.push(path);
    }
  }
  for (const path of request.unwanted) removeFromCopy(`${relocation.copy}/${path}`, relocation.copy);
  return brought;
}

function mayBeBuiltFrom(source: string, output: string): boolean {
  const name = basename(output);
  const isOutput = BUILD_OUTPUT.test(name) || COMPILED.exec(name)?.[1] === basename(source, extname(source));
  return isOutput && isInside(dirname(output), source);
}

/** The outermost files and folders that hold no source. */
function ignoredEntries({ copied, present }: IgnoredRequest, root: string): string[] {
  const folders = new Set(["", ...copied.flatMap(foldersAbove)]);
  const source = new Set([...folders, ...copied, ...present, ...present.flatMap(foldersAbove)]);
  const entries = [...folders].flatMap((folder) => {
    const prefix = folder ? `${folder}/` : "";
    return entriesOf(`${root}/${folder}`).map(({ name }) => prefix + name);
  });
  return entries.filter((path) => !source.has(path) && !isNeverBrought(`${root}/${path}`)).sort();
}

function isNeverBrought(path: string): boolean {
  const name = basename(path);
  return name === ".git" || name === PROJECT_STORE || isCache(name) || isCargoTarget(path) || isLinkedWorktree(path);
}

function removeCaches(folder: string, relocation: Relocation): void {
  if (!lstatOf(folder)?.isDirectory) return;
  for (const { name } of entriesOf(folder)) {
    if (name.startsWith(".") && isCache(name)) removeIfPresent(relocation.placeOf(`${folder}/${name}`));
  }
}

/** Not through a link, which could lead to the real file. */
function removeFromCopy(path: string, copy: string): void {
  if (isInside(copy, realPath(dirname(path)))) removeIfPresent(path.replace(/\/$/, ""));
}
