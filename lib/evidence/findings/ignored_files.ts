/** The files that git ignores and that may be part of the work, as opposed to dependencies, caches and build output. */
import { basename, join } from "@std/path/posix";
import { isStampedSince } from "../../base/file_time.ts";
import { entriesOf, lstatOf } from "../../base/files.ts";
import { uncommittedChanges } from "../../base/git.ts";
import type { Tree } from "../tree.ts";
import { diffOfLines } from "./line_diff.ts";
import type { ChangedPart } from "./parts.ts";

const TOOLS_FOLDER =
  /^(?:\..*|node_modules|bower_components|vendor|venv|env|__pycache__|target|obj|_build|deps|Pods|coverage|htmlcov|logs?|.*\.egg-info)$/;
const TOOLS_FILE =
  /\.(?:log|py[co]|o|a|so|dylib|dll|exe|class|jar|node|wasm|map|lock|tsbuildinfo|sw[op]|out|prof|pid|tgz|d\.ts)$|cache|^\.coverage|^\.DS_Store$|-lock\.|^_version\.py$|^(?:junit|coverage).*\.xml$/;
/** A build makes what is in these, unless new source reaches into one for a file. */
const BUILD_FOLDER = /(?:^|\/)(?:dist|build|out|bin|gen|generated)\//;
/** A folder with more files was not written by hand. */
const MAX_FILES_IN_FOLDER = 50;

export interface IgnoredSearch {
  parts: readonly ChangedPart[];
  /** The paths of the tree. */
  files: Iterable<string>;
  /** When the work began. Without it, a file counts as new if a new line names it. */
  since?: number;
}

export async function newIgnoredFiles({ root, env }: Tree, { parts, files, since }: IgnoredSearch): Promise<string[]> {
  const listed = await uncommittedChanges(root, env, { ignored: true });
  const ignored = listed.filter(({ status }) => status === "!!").flatMap(({ path }) => filesAt(root, path));
  if (!ignored.length) return [];
  const namesByStem = Map.groupBy([...files].map((path) => basename(path)), stemOf);
  const inNewSource = newWords(parts.filter(({ role }) => role === "source"));
  const inNewLines = newWords(parts);
  return ignored.filter((path) => {
    const name = basename(path);
    const isCompiled = namesByStem.get(stemOf(name))?.some((other) => isCompiledFrom(name, other));
    if (isCompiled || (BUILD_FOLDER.test(path) && !isNamed(path, inNewSource))) return false;
    if (since === undefined) return isNamed(path, inNewLines);
    return isStampedSince(createdAt(join(root, path)), since);
  });
}

function filesAt(root: string, path: string): string[] {
  const found: string[] = [];
  const pending = [path];
  for (const entry of pending) {
    if (pending.length > MAX_FILES_IN_FOLDER) return [];
    const name = basename(entry);
    if (!entry.endsWith("/")) {
      if (!TOOLS_FILE.test(name) && !TOOLS_FOLDER.test(name.replace(/^\./, "_"))) found.push(entry);
    } else if (!TOOLS_FOLDER.test(name)) {
      pending.push(...entriesOf(join(root, entry)).map((inner) => entry + inner.name + (inner.isDirectory ? "/" : "")));
    }
  }
  return found;
}

function stemOf(name: string): string {
  return name.replace(/(?<=.)\.\w+$|_pb2?\.\w+$|\.pb\.\w+$/, "");
}

function isCompiledFrom(name: string, other: string): boolean {
  return name !== other && /\.(?:[cm]?tsx?|jsx|coffee|s[ac]ss|less|proto|pyx|in|y|peg\w*)$/.test(other);
}

function newWords(parts: readonly ChangedPart[]): Set<string> {
  const code = parts.filter(({ path }) => basename(path) !== ".gitignore");
  const added = code.flatMap(({ before = "", after = "" }) => diffOfLines(before, after).added);
  return new Set(added.flatMap(({ lines }) => lines.join("\n").match(/[\w-]+/g) ?? []));
}

/** An import leaves out the file's ending, and names the folder in place of its index. */
function isNamed(path: string, words: Set<string>): boolean {
  const name = basename(path.replace(/\/(?:index|__init__|mod)\.\w+$/, ""));
  return stemOf(name).split(".").filter(Boolean).every((word) => words.has(word));
}

/** Not every file system knows when a file was made. */
function createdAt(path: string): number {
  const info = lstatOf(path);
  return info?.birthtime?.getTime() || info?.mtime?.getTime() || 0;
}
