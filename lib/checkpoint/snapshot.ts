import { BelayError } from "../base/errors.ts";
import { removeIfPresent } from "../base/files.ts";
import { GitExitError } from "../base/git.ts";
import { scanTree } from "../tree/scan.ts";
import type { Shadow } from "../tree/shadow.ts";
import { type FileFacts, survey } from "../tree/survey.ts";
import type { TreeFacts } from "./extras.ts";
import { folderModes, MODES, unusualFolderModes, updatedModes } from "./modes.ts";
import { rawModes } from "./raw_names.ts";
import type { Vault } from "./vault.ts";

/** The working tree as it is now. */
export interface Snapshot {
  tree: string;
  facts: TreeFacts;
  /** The size of the files that were read. */
  bytes: number;
}

export class TreeTooLargeError extends BelayError {
  override name = "TreeTooLargeError";
}

/** Source compresses to less than half, so a tree may be this much larger than the store's limit. */
const COMPRESSION = 2;

/**
 * Stores the working tree in `shadow`'s objects, and leaves `shadow`'s index describing it.
 * `meanwhile` runs beside git's slowest step, for work that needs only the facts.
 */
export async function takeSnapshot(
  vault: Vault,
  shadow: Shadow,
  meanwhile?: (facts: TreeFacts) => Promise<unknown>,
): Promise<Snapshot> {
  const { maxFileBytes, maxStoreBytes } = vault.limits;
  const readOnly = shadow.options.objects !== vault.objects;
  const knownModes = vault.document("modes.json", MODES);
  const { signal } = shadow.options;
  const stored = knownModes.readOrEmpty();
  let known = { ...stored, umask: stored.umask ?? Deno.umask() };
  // Without the umask the stored modes mean nothing, so every file is looked at again.
  if (stored.umask === undefined && !readOnly) removeIfPresent(vault.index);
  let bytes = 0;
  const beforeReading = async (files: Map<string, FileFacts>, removed: string[]) => {
    for (const { size } of files.values()) bytes += size;
    if (bytes > maxStoreBytes * COMPRESSION) throw tooLarge(vault.root, bytes);
    const rechecked = await survey(vault.root, known.recent, { maxFileBytes, signal });
    known = updatedModes(known, files, rechecked.present, removed);
    if (!readOnly) await knownModes.update((value) => void Object.assign(value, known));
  };
  const attempt = async (index: string): Promise<Snapshot> => {
    const { listing, skipped } = await scanTree(shadow, { index, readOnly, maxFileBytes, beforeReading });
    const { umask } = known;
    const modes = { ...known.modes, ...await rawModes(shadow, listing.files) };
    const folders = unusualFolderModes(await folderModes(vault.root, listing.files, signal), umask);
    const facts = { skipped, excludes: listing.excludes, umask, modes, folderModes: folders };
    const steps = [shadow.text(["write-tree"]), meanwhile?.(facts)] as const;
    // Neither may still be running when the other's failure is acted on.
    await Promise.allSettled(steps);
    const tree = (await Promise.all(steps))[0].trim();
    if (!readOnly) shadow.keepIndex(vault.index);
    return { tree, facts, bytes };
  };
  try {
    return await attempt(vault.index);
  } catch (error) {
    if (!(error instanceof GitExitError) || !error.message.startsWith("git write-tree")) throw error;
    // The index names objects that someone has deleted.
    shadow.dropIndex();
    return await attempt(`${shadow.gitDir}/fresh-index`);
  }
}

function tooLarge(root: string, bytes: number): BelayError {
  return new TreeTooLargeError(
    `${root} has ${Math.round(bytes / 2 ** 20)} MB of new files, too much for a checkpoint. ` +
      "Ignore what need not be kept, or raise checkpoints.max_store_mb in your own belay.toml.",
  );
}
