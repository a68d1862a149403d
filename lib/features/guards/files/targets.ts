/** The places at which a call destroys content, and those where nothing is worth keeping. */
import { basename } from "@std/path/posix";
import { infoOf } from "../../../base/disk.ts";
import { folderFrom } from "../../../base/env.ts";
import { isInside, realPath } from "../../../base/folders.ts";
import type { ToolCall } from "../../../harness/event.ts";
import { HARNESS_NAMES } from "../../../harness/names.ts";
import { foldersFor } from "../../../harness/places.ts";
import type { Delete, PickedFiles, Write } from "../../../shell/effects.ts";
import type { GuardContext } from "../context.ts";
import { belayFiles, configFiles } from "../protected.ts";
import type { Action } from "../rule.ts";
import { isKnownCache, isToolOutput } from "../../../checkpoint/rebuilt.ts";

export interface LossTarget {
  /** A file or folder that exists. */
  path: string;
  verb: "deletes" | "overwrites";
  /** Which of the files in the folder go, if not all do. */
  picks?(file: string): boolean;
}

const TEMPORARY = ["/tmp", "/var/tmp", "/var/folders", "/dev/shm"];

export function targetsOf({ writes, deletes, call }: Action, context: GuardContext): LossTarget[] {
  const overwritten = writes.flatMap((write) => overwrittenBy(write, call, context));
  return [...deletes.flatMap(deletedBy), ...overwritten];
}

/** A test for temporary folders and caches. */
export function scratchTest(context: GuardContext): (path: string) => boolean {
  const temporary = [...TEMPORARY, folderFrom(context.env, "TMPDIR") ?? "/tmp"].map(realPath);
  return (path) => isTemporary(path, temporary, context) || isRebuilt(path, context);
}

/** The targets less those in scratch places, and those that other rules judge. */
export function worthKeeping(targets: LossTarget[], context: GuardContext): LossTarget[] {
  if (targets.length === 0) return [];
  const isScratch = scratchTest(context);
  const kept = targets.filter(({ path }) => !isScratch(path));
  if (kept.length === 0) return [];
  const judgedElsewhere = placesWithOwnRules(context);
  return kept.filter(({ path }) => !context.paths.isIn(judgedElsewhere, path));
}

function overwrittenBy({ path, replaces, search }: Write, call: ToolCall, context: GuardContext): LossTarget[] {
  if (replaces && search) return pickedBy(search, path, "overwrites");
  // What an edit tool overwrites is saved first, if it is small enough.
  const rewritesFile = call.kind === "edit" && call.before === undefined;
  const isDestroyed = replaces ? infoOf(path)?.isFile : rewritesFile && isTooLarge(path, context);
  return isDestroyed ? [{ path, verb: "overwrites" }] : [];
}

function pickedBy({ folder, picks }: PickedFiles, standIn: string, verb: LossTarget["verb"]): LossTarget[] {
  const name = basename(standIn);
  const seeksToolOutput = isToolOutput(name) || isToolOutput(`${name}/`);
  return seeksToolOutput ? [] : [{ path: folder, verb, picks }];
}

function deletedBy({ path, recursive, moved, survives = moved, search }: Delete): LossTarget[] {
  if (survives) return [];
  if (search) return pickedBy(search, path, "deletes");
  const info = infoOf(path);
  return info?.isFile || (info?.isDirectory && recursive) ? [{ path, verb: "deletes" }] : [];
}

/** A home or a project that lies in a temporary folder is still a home or a project. */
function isTemporary(path: string, temporary: string[], { home, projectFolders }: GuardContext): boolean {
  const lasting = [...projectFolders, home ?? []].flat().filter((folder) => isInside(folder, path));
  const isNearest = (folder: string) => lasting.every((other) => other.length < folder.length);
  return temporary.some((folder) => isInside(folder, path) && isNearest(folder));
}

/** The names of the folders above the project or the home say nothing about what is in them. */
export function isRebuilt(path: string, { root, home }: GuardContext): boolean {
  const top = [root, home].find((folder) => folder !== undefined && isInside(folder, path)) ?? "";
  if (isToolOutput(relativeTo(top, path))) return true;
  return isKnownCache(path, home) && !(isKnownCache(root, home) && isInside(root, path));
}

export function isTooLarge(file: string, { settings }: GuardContext): boolean {
  return (infoOf(file)?.size ?? 0) > settings.checkpoints.max_file_mb * 2 ** 20;
}

/** With a slash at the end of a folder, as git writes it. */
export function relativeTo(top: string, path: string): string {
  return path.slice(top.length + 1) + (infoOf(path)?.isDirectory ? "/" : "");
}

function placesWithOwnRules(context: GuardContext): string[] {
  const harnessFolders = HARNESS_NAMES.flatMap((harness) => [
    ...foldersFor("memory", harness, context.root, context.env),
    ...foldersFor("plans", harness, context.root, context.env),
  ]);
  return [...harnessFolders, ...belayFiles(context), ...configFiles(context)];
}
