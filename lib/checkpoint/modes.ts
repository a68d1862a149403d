/** Git keeps only the executable bit. The rest matters too: a private key must not come back readable by all. */
import * as z from "zod/mini";
import { lstatOf } from "../base/files.ts";
import { foldersAbove, forEachPath } from "../tree/names.ts";
import type { FileFacts } from "../tree/survey.ts";
import type { Format } from "../state/document.ts";
import { byPath } from "./by_path.ts";

/** Permission bits by path, for the paths that do not have the usual ones. */
export type Modes = Record<string, number>;

/** What is known of the permissions of the files in the vault's index. */
const knownModesSchema = () =>
  z.object({
    /** Says which modes are usual. It is chosen once, as later processes can have another. Format 1 has none. */
    umask: z.optional(z.number()),
    modes: byPath(z.number()),
    /** The files that were read last. Git misses a `chmod` in the same second as the change before it. */
    recent: z._default(z.array(z.string()), []),
  });

export type KnownModes = z.infer<ReturnType<typeof knownModesSchema>>;

export const MODES: Format<KnownModes> = { version: 2, schema: knownModesSchema, durable: false };

export const PERMISSION_BITS = 0o7777;
const MOST_RECENT = 200;

/** The mode that a new file or folder gets under `umask`. A folder counts as executable. */
export function usualMode(umask: number, isExecutable: boolean): number {
  return (isExecutable ? 0o777 : 0o666) & ~umask;
}

/** The modes of those of `files` that do not have the usual one. */
export function unusualModes(files: Map<string, FileFacts>, umask: number): Modes {
  const unusual = new Map<string, number>();
  for (const [path, { mode }] of files) {
    if (mode !== undefined && mode !== usualMode(umask, (mode & 0o100) !== 0)) unusual.set(path, mode);
  }
  return Object.fromEntries(unusual);
}

/** `known` after a scan has read `files`, looked again at `rechecked`, and missed `removed`. */
export function updatedModes(
  known: Required<KnownModes>,
  files: Map<string, FileFacts>,
  rechecked: Map<string, FileFacts>,
  removed: readonly string[],
): Required<KnownModes> {
  const gone = new Set(removed);
  const seen = new Map([...rechecked, ...files].filter(([path]) => !gone.has(path)));
  const unchanged = Object.entries(known.modes).filter(([path]) => !gone.has(path) && !seen.has(path));
  const modes = [...unchanged, ...Object.entries(unusualModes(seen, known.umask))];
  // Sorted, so that the same modes are always stored as the same bytes.
  modes.sort(([left], [right]) => left < right ? -1 : 1);
  return { umask: known.umask, modes: Object.fromEntries(modes), recent: [...seen.keys()].slice(-MOST_RECENT) };
}

/** The folders that hold `files`, each after those above it. */
export function foldersOf(files: Iterable<string>): string[] {
  const folders = new Set<string>();
  for (const file of files) {
    const slash = file.lastIndexOf("/");
    if (slash < 0 || folders.has(file.slice(0, slash))) continue;
    for (const folder of foldersAbove(file)) folders.add(folder);
  }
  return [...folders];
}

/** The present modes of the folders that hold `files`. */
export async function folderModes(
  root: string,
  files: Iterable<string>,
  signal?: AbortSignal,
): Promise<Map<string, number>> {
  const modes = new Map<string, number>();
  await forEachPath(foldersOf(files), signal, (folder) => {
    try {
      const info = lstatOf(`${root}/${folder}`);
      if (info?.isDirectory) modes.set(folder, info.mode! & PERMISSION_BITS);
    } catch (error) {
      // The files below a closed folder are reported as skipped.
      if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
    }
  });
  return modes;
}

export function unusualFolderModes(modes: Map<string, number>, umask: number): Modes {
  return Object.fromEntries([...modes].filter(([, mode]) => mode !== usualMode(umask, true)));
}
