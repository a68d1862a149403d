import { ensureDirSync } from "@std/fs";
import { dirname, join } from "@std/path/posix";
import { sleep } from "../../lib/base/deadline.ts";
import { dataFolder, type Env, homeFolder } from "../../lib/base/env.ts";
import { BelayError, messageOf } from "../../lib/base/errors.ts";
import { ownExecutable } from "../../lib/base/executable.ts";
import { ifPresent, lstatOf, removeIfPresent, statOf } from "../../lib/base/files.ts";
import { realPath } from "../../lib/base/folders.ts";
import { readRange } from "../../lib/base/lines.ts";
import { HOOK_NAMES } from "../../lib/harness/event.ts";

export const EXECUTABLE_NAMES = ["belay", ...HOOK_NAMES.map((hook) => `belay-${hook}`)];
const CHUNK_BYTES = 1024 * 1024;
/**
 * The runtime opens its own file again as it starts, by the path that Linux reports, which gains this ending once the
 * file is replaced. So the old file keeps that name for as long as a hook may take to start.
 */
const REPLACED = " (deleted)";
const START_UP_MS = 500;
const INCOMING = ".incoming";

export const binFolder = (env: Env): string => join(dataFolder(env), "bin");
export const linkPath = (env: Env): string => join(homeFolder(env), ".local/bin/belay");

/** The executables to install. With `onlyBelay`, the hooks beside `belay` count as absent. */
export interface Build {
  folder: string;
  onlyBelay?: boolean;
}

/** The folder of the running executable, which holds what there is to install. */
export function buildFolder(): string {
  const own = ownExecutable();
  if (!own) throw new BelayError("Only a built belay can install itself. Run: deno task install");
  return dirname(own);
}

/** A copy of a built executable, or one more name for an installed one. */
export interface Placement {
  kind: "copy" | "link";
  from: string;
  to: string;
}

/**
 * What it takes to bring `bin` up to date with a build. Executables with the same content share one
 * file, and a hook that has none of its own is another name for `belay`.
 */
export function planExecutables({ folder, onlyBelay }: Build, bin: string): Placement[] {
  const placements: Placement[] = [];
  const distinct: { from: string; to: string; isStale: boolean }[] = [];
  for (const name of EXECUTABLE_NAMES) {
    const from = join(folder, statOf(join(folder, name)) && !onlyBelay ? name : "belay");
    const to = join(bin, name);
    const twin = distinct.find((other) => hasSameBytes(other.from, from));
    if (twin) {
      if (twin.isStale || !isSameFile(twin.to, to)) placements.push({ kind: "link", from: twin.to, to });
      continue;
    }
    const isStale = !hasSameBytes(from, to) || !(statOf(to)!.mode! & 0o100);
    distinct.push({ from, to, isStale });
    if (isStale) placements.push({ kind: "copy", from, to });
  }
  return placements;
}

/** Renames each new file over the old, so that a running hook keeps its own and no name is ever missing or half written. */
export async function placeExecutables(placements: Placement[], bin: string): Promise<void> {
  placements.forEach(place);
  const standIns = EXECUTABLE_NAMES.map((name) => join(bin, name) + REPLACED).filter((path) => lstatOf(path));
  if (standIns.length) await sleep(START_UP_MS);
  standIns.forEach(removeIfPresent);
}

function place({ kind, from, to }: Placement): void {
  const temporary = join(dirname(to), INCOMING);
  try {
    ensureDirSync(dirname(to));
    removeIfPresent(temporary);
    if (kind === "link") Deno.linkSync(from, temporary);
    else copyDurably(from, temporary);
    if (statOf(to)?.isFile && !lstatOf(to + REPLACED)) Deno.linkSync(to, to + REPLACED);
    Deno.renameSync(temporary, to);
  } catch (cause) {
    if (lstatOf(temporary)) Deno.removeSync(temporary);
    throw new BelayError(`Cannot install ${to}: ${messageOf(cause)}`, { cause });
  }
}

/** The executables in `bin`, and what a killed installation left there. */
export function executableFiles(bin: string): string[] {
  const names = [...EXECUTABLE_NAMES, ...EXECUTABLE_NAMES.map((name) => name + REPLACED), INCOMING];
  return names.map((name) => join(bin, name)).filter((path) => lstatOf(path)?.isFile);
}

/** Whether `~/.local/bin/belay` leads to the installed `belay`, is free, or is something else that must stay. */
export function linkState(env: Env): "ours" | "free" | "taken" {
  const info = lstatOf(linkPath(env));
  if (!info) return "free";
  const belay = join(binFolder(env), "belay");
  const isOurs = info.isSymlink &&
    (Deno.readLinkSync(linkPath(env)) === belay || realPath(linkPath(env)) === realPath(belay));
  return isOurs ? "ours" : "taken";
}

export function makeLink(env: Env): void {
  try {
    ensureDirSync(dirname(linkPath(env)));
    Deno.symlinkSync(join(binFolder(env), "belay"), linkPath(env));
  } catch (cause) {
    throw new BelayError(`Cannot make the link ${linkPath(env)}: ${messageOf(cause)}`, { cause });
  }
}

function copyDurably(from: string, to: string): void {
  Deno.copyFileSync(from, to);
  Deno.chmodSync(to, 0o755);
  const file = Deno.openSync(to);
  try {
    file.syncSync();
  } finally {
    file.close();
  }
}

export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [statOf(a), statOf(b)];
  return first !== undefined && first.ino === second?.ino && first.dev === second.dev;
}

/** Compares from the end, where a compiled program follows the runtime that all builds share. */
function hasSameBytes(a: string, b: string): boolean {
  if (isSameFile(a, b)) return true;
  const size = ifPresent(() => Deno.statSync(a).size);
  if (size === undefined || size !== statOf(b)?.size) return false;
  for (let start = size - size % CHUNK_BYTES; start >= 0; start -= CHUNK_BYTES) {
    const words = (path: string) => new Int32Array(readRange(path, start, CHUNK_BYTES).buffer);
    const [first, second] = [words(a), words(b)];
    for (let index = 0; index < first.length; index++) if (first[index] !== second[index]) return false;
  }
  return true;
}
