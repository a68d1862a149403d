/** Which files a checkpoint of the working tree leaves out. */
import { dirname } from "@std/path/posix";
import { lstatOf } from "../base/files.ts";
import { isInside } from "../base/folders.ts";
import { inRepository, runGit } from "../base/git.ts";
import { findRepository } from "../base/repository.ts";
import { isHomeOrAbove, listFiles } from "../tree/listing.ts";
import { decodeRecords, encodeRecords } from "../tree/names.ts";
import type { Vault } from "./vault.ts";

/** Whether a checkpoint of the vault's tree holds the file at this absolute path. */
export async function wouldHold(vault: Vault, file: string): Promise<boolean> {
  const isTooLarge = (lstatOf(file)?.size ?? 0) > vault.limits.maxFileBytes;
  return !isTooLarge && (await outsideTree(vault, [file])).length === 0;
}

/** Those of the absolute `files` that are no part of the tree: they lie outside it or in `.git`, or are ignored. */
export async function outsideTree(vault: Vault, files: readonly string[]): Promise<string[]> {
  const { root, env } = vault;
  if (isHomeOrAbove(root, env)) return [...files];
  const inside = files.filter((file) => isInside(root, file) && !file.slice(root.length).includes("/.git/"));
  const held = new Set<string>();
  const repositoryOf = (file: string) => findRepository(dirname(file))?.root;
  for (const repository of new Set(inside.map(repositoryOf))) {
    const own = inside.filter((file) => repositoryOf(file) === repository);
    const listed = repository === root ? await notIgnored(vault, own) : await inListing(vault, own);
    for (const file of listed) held.add(file);
  }
  return files.filter((file) => !held.has(file));
}

async function notIgnored({ root, env }: Vault, files: string[]): Promise<string[]> {
  const call = { ...inRepository(root, env), input: encodeRecords(files), answers: [1] };
  const ignored = new Set(decodeRecords(await runGit(["check-ignore", "-z", "--stdin"], call)));
  return files.filter((file) => !ignored.has(file));
}

/** Slower, but it knows nested repositories and folders that are none. */
async function inListing(vault: Vault, files: string[]): Promise<string[]> {
  const { root, env } = vault;
  const listing = await vault.read(({ gitDir }) => listFiles(root, { env, gitDir }));
  const listed = new Set(listing.files);
  return files.filter((file) => listed.has(file.slice(root.length + 1)));
}
