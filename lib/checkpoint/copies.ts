/** Single files that a checkpoint holds beside its tree: ignored ones, and those outside the project. */
import { dirname } from "@std/path/posix";
import { infoOf, orNothing } from "../base/disk.ts";
import { lstatOf, replaceFile } from "../base/files.ts";
import { realPath } from "../base/folders.ts";
import type { Shadow } from "../tree/shadow.ts";
import type { Checkpoint, Copy } from "./catalogue.ts";
import { EMPTY_TREE } from "./changes.ts";
import type { Attachment } from "./extras.ts";
import { PERMISSION_BITS } from "./modes.ts";
import type { Limits } from "./vault.ts";

export interface CopiedFile extends Copy {
  content: Uint8Array;
  /** It comes from another checkpoint than the one that is restored. */
  isBorrowed?: boolean;
}

const attachedName = (path: string) => `copy:${path}`;

/** How git names the content of a copy. */
export function copyObject({ extras, copies }: Checkpoint, path: string): string {
  const savedAs = copies?.find((copy) => copy.path === path)?.savedAs ?? path;
  return `${extras}:${encodeURIComponent(attachedName(savedAs))}`;
}

export function holdsOnlyCopies({ partial, tree, copies }: Checkpoint): boolean {
  return partial === true && tree === EMPTY_TREE && copies !== undefined;
}

export function canCopy(path: string, { maxFileBytes }: Limits): boolean {
  const info = lstatOf(path);
  return info !== undefined && info.isFile && info.size <= maxFileBytes;
}

/** Adds the present content of `paths` to `attachment`, and gives what the catalogue is to say of them. */
export function attachCopies(attachment: Attachment, paths: readonly string[], limits: Limits): Copy[] | undefined {
  const copies = paths.filter((path) => canCopy(path, limits)).map((path) => {
    attachment.set(attachedName(path), Deno.readFileSync(path));
    return { path, mode: Deno.statSync(path).mode! & PERMISSION_BITS };
  });
  return copies.length > 0 ? copies : undefined;
}

/** The same for files that no call named. One that has gone or cannot be read must not cost the checkpoint. */
export function attachSpares(attachment: Attachment, paths: readonly string[], limits: Limits): Copy[] | undefined {
  const unsaved = paths.filter((path) => !attachment.has(attachedName(path)));
  const spares = unsaved.flatMap((path) => orNothing(() => attachCopies(attachment, [path], limits)) ?? []);
  return spares.length > 0 ? spares : undefined;
}

/** The checkpoint with those spares among its copies that `isWanted` accepts. */
export function withSpares(checkpoint: Checkpoint, isWanted: (path: string) => boolean): Checkpoint {
  const wanted = checkpoint.spares?.filter(({ path }) => isWanted(path)) ?? [];
  return wanted.length > 0 ? { ...checkpoint, copies: [...checkpoint.copies ?? [], ...wanted] } : checkpoint;
}

/** The copies that differ from the file as it is now. Where several checkpoints hold a file, the first counts. */
export async function differingCopies(shadow: Shadow, checkpoints: readonly Checkpoint[]): Promise<CopiedFile[]> {
  const files = new Map<string, CopiedFile>();
  for (const checkpoint of checkpoints) {
    for (const copy of checkpoint.copies ?? []) {
      if (files.has(copy.path)) continue;
      const content = await shadow.run(["cat-file", "blob", copyObject(checkpoint, copy.path)]);
      files.set(copy.path, { ...copy, content });
    }
  }
  return [...files.values()].filter((file) => !isOnDisk(file));
}

function isOnDisk({ path, content }: CopiedFile): boolean {
  const info = lstatOf(path);
  if (!info?.isFile || info.size !== content.length) return false;
  return Deno.readFileSync(path).every((byte, index) => byte === content[index]);
}

/** Whether writing a copy back follows no link, and replaces nothing but what `saved` holds. */
export function canWriteBack({ path }: Copy, saved: readonly Copy[]): boolean {
  if (realPath(dirname(path)) !== dirname(path)) return false;
  const isSaved = (file: string) => saved.some((copy) => copy.path === file);
  // SQLite would replay a newer log into the older database, and so damage it.
  if (infoOf(`${path}-wal`)?.size && !isSaved(`${path}-wal`)) return false;
  return !lstatOf(path) || isSaved(path);
}

export function writeBack({ path, mode, content }: CopiedFile): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  replaceFile(path, content, { mode });
}
