import { isAbsent } from "./errors.ts";

/** Runs a file operation, and gives `undefined` if its path does not exist. */
export function ifPresent<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw error;
  }
}

export const statOf = (path: string): Deno.FileInfo | undefined => ifPresent(() => Deno.statSync(path));

export const lstatOf = (path: string): Deno.FileInfo | undefined => ifPresent(() => Deno.lstatSync(path));

export const entriesOf = (folder: string): Deno.DirEntry[] => ifPresent(() => [...Deno.readDirSync(folder)]) ?? [];

export function removeIfPresent(path: string): void {
  ifPresent(() => Deno.removeSync(path, { recursive: true }));
}

/** A regular file's text without its byte-order mark. A device or pipe, which might never end, reads as absent. */
export function readText(path: string): string | undefined {
  if (!statOf(path)?.isFile) return undefined;
  return ifPresent(() => new TextDecoder().decode(Deno.readFileSync(path)));
}

export function writeAll(target: { writeSync(bytes: Uint8Array): number }, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  for (let written = 0; written < bytes.length;) written += target.writeSync(bytes.subarray(written));
}

export interface ReplaceOptions {
  mode?: number;
  /** `false` skips the flush to disk, for data that may be lost with the machine's power. */
  durable?: boolean;
}

/**
 * Replaces a file so that a reader, or a crash, finds the old content or the new.
 * The temporary name is fixed, so that crashes leave no growing litter: callers that can race hold a lock.
 */
export function replaceFile(path: string, content: string | Uint8Array, options: ReplaceOptions = {}): void {
  const { mode = 0o600, durable = true } = options;
  const temporary = `${path}.belay-tmp`;
  const file = createAfresh(temporary, mode);
  try {
    writeAll(file, content);
    if (durable) file.syncSync();
    // The umask narrows the mode given at creation.
    if (mode !== 0o600) Deno.chmodSync(temporary, mode);
    Deno.renameSync(temporary, path);
  } catch (error) {
    removeIfPresent(temporary);
    throw error;
  } finally {
    file.close();
  }
}

/** `createNew` never follows a link that someone left under the name. */
function createAfresh(path: string, mode: number): Deno.FsFile {
  const create = () => Deno.openSync(path, { write: true, createNew: true, mode });
  try {
    return create();
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    Deno.removeSync(path);
    return create();
  }
}
