/** Path resolution as the kernel does it. The path library would drop `..` before following links. */
import { dirname } from "@std/path/posix";
import { ancestors } from "../base/folders.ts";
import { ignoresSpelling, storedName, storedPath } from "../base/spelling.ts";
import { childOf } from "./spelled_paths.ts";

/** Links that do not exist yet, as an earlier part of the same command makes them: path to target. */
export type PlannedLinks = ReadonlyMap<string, string>;

const MAX_HOPS = 40;
const MAX_LOOKUPS = 512;

/** Where opening an absolute path leads, through dangling links too. Names that exist are spelt as on the disk. */
export function destinationOf(path: string, planned?: PlannedLinks): string {
  if (!planned?.size) {
    try {
      return storedPath(path);
    } catch { /* Part of it does not exist yet. */ }
  }
  return withStoredNames(walk(path, (entry) => planned?.get(entry) ?? linkTarget(entry)));
}

/** The entry that an absolute path names: a link at its end is followed only if a slash comes after it. */
export function entryOf(path: string, resolve: (path: string) => string = destinationOf): string {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (name === "" || name === "." || name === "..") return resolve(path);
  const folder = resolve(dirname(path));
  const entry = childOf(folder, name);
  if (linkTarget(entry) === undefined) return storedPathIfThere(entry) ?? entry;
  return ignoresSpelling(entry) ? childOf(folder, storedName(folder, name)) : entry;
}

/** A path without links, with as much of it as exists spelt as on the disk. */
function withStoredNames(path: string): string {
  let result = path;
  for (const start of ancestors(path).toReversed().slice(1)) {
    const stored = storedPathIfThere(start);
    if (stored === undefined) break;
    result = stored + path.slice(start.length);
  }
  return result;
}

function storedPathIfThere(path: string): string | undefined {
  try {
    return storedPath(path);
  } catch {
    return undefined;
  }
}

function walk(path: string, targetOf: (entry: string) => string | undefined): string {
  const pending = path.split("/").reverse();
  const names: string[] = [];
  let hops = 0;
  let lookups = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === "..") names.pop();
    if (name === "" || name === "." || name === "..") continue;
    names.push(name);
    const target = hops < MAX_HOPS && lookups++ < MAX_LOOKUPS ? targetOf(`/${names.join("/")}`) : undefined;
    if (target === undefined) continue;
    hops++;
    names.length = target.startsWith("/") ? 0 : names.length - 1;
    for (const part of target.split("/").reverse()) pending.push(part);
  }
  return `/${names.join("/")}`;
}

function linkTarget(path: string): string | undefined {
  try {
    return Deno.lstatSync(path).isSymlink ? Deno.readLinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a path is a stream such as `/dev/null`, where nothing is stored. */
export function isStream(path: string): boolean {
  return /^\/(?:dev\/(?:null|zero|full|u?random|std(?:in|out|err)|tty\w*|(?:fd|pts|tcp|udp)\/.*)|proc\/\w+\/fd\/\d+)$/
    .test(path);
}
