import { randomId } from "../base/digest.ts";
import { GitExitError } from "../base/git.ts";
import type { Shadow } from "../tree/shadow.ts";
import { branchOf } from "./branch.ts";
import type { Checkpoint, Summary } from "./catalogue.ts";
import { changesBetween, EMPTY_TREE, summarise } from "./changes.ts";
import { attachCopies, attachSpares } from "./copies.ts";
import { type Attachment, storeExtras } from "./extras.ts";
import { takeSnapshot } from "./snapshot.ts";
import type { Vault } from "./vault.ts";

export interface SaveRequest {
  /** A function is given what the checkpoint lacks of `targets`, such as ignored files. */
  why: string | ((lacking: string[]) => string);
  /** The files, folders and patterns in the tree that a call is about to change. The whole tree is "". */
  targets?: string[];
  /** Files to hold beside the tree, by their absolute paths. */
  copies?: string[];
  /** More such files, which are still being looked for while the tree is read. */
  spares?: Promise<string[]>;
  session?: string;
  prompt?: Checkpoint["prompt"];
  /** Called once the vault is locked, so that a later checkpoint never carries older data. */
  attach?(): Attachment;
  /** An id that was promised before the checkpoint could be taken. It is recorded even if nothing changed. */
  id?: string;
  /** See `Vault.write`. What was read until then is not read again. */
  timeMs?: number;
}

export interface Saved {
  checkpoint: Checkpoint;
  /** False if the latest checkpoint already held all this, and stands in. */
  isNew: boolean;
}

export const SKIPPED_NAMED = 20;
/** A command line has room for only so many paths. With more, the whole tree is searched. */
const MOST_PATHSPECS = 500;

export function saveCheckpoint(vault: Vault, request: SaveRequest): Promise<Saved> {
  const { session, prompt, attach, id, timeMs } = request;
  return vault.write(async (shadow) => {
    const branch = await branchOf(vault.root, vault.env, { signal: shadow.options.signal });
    const attachment = attach?.() ?? new Map();
    const copies = attachCopies(attachment, request.copies ?? [], vault.limits);
    let spares: Checkpoint["spares"];
    let extras = "";
    const { tree, facts, bytes } = await takeSnapshot(vault, shadow, async (facts) => {
      spares = attachSpares(attachment, await request.spares ?? [], vault.limits);
      extras = await storeExtras(shadow, facts, attachment);
    });
    const known = vault.list();
    const previous = known.find(({ partial }) => !partial);
    const latest = previous === known[0] ? previous : undefined;
    const isUnchanged = latest?.tree === tree && latest.extras === extras && latest.branch === branch;
    const standIn = isUnchanged && latest.spares?.length === spares?.length ? latest : undefined;
    const same = id ? known.find((other) => other.id === id) : standIn;
    if (same) return { checkpoint: same, isNew: false };
    const changes = await summariseSince(shadow, previous?.tree ?? EMPTY_TREE, tree);
    const why = await labelOf(shadow, request);
    const skipped = facts.skipped.slice(0, SKIPPED_NAMED);
    const content = { tree, extras, changes, skipped, copies, spares };
    const checkpoint = { id: id ?? randomId(), at: Date.now(), why, session, prompt, branch, ...content };
    await vault.catalogue.update((catalogue) => {
      catalogue.checkpoints.push(checkpoint);
      catalogue.root = vault.root;
      catalogue.prunedAt ||= checkpoint.at;
      catalogue.addedBytes += bytes;
    });
    return { checkpoint, isNew: true };
  }, timeMs);
}

/** Why a checkpoint of the files in `shadow`'s index is taken. */
export async function labelOf(shadow: Shadow, { why, targets = [], copies = [] }: SaveRequest): Promise<string> {
  if (typeof why === "string") return why;
  if (targets.length === 0) return why([]);
  const isEverything = targets.includes("") || targets.length > MOST_PATHSPECS;
  const pathspecs = isEverything ? [] : targets.map((path) => `:(icase)${path}`);
  const flags = ["--others", "--directory", "--no-empty-directory", "--exclude=.belay"];
  const outside = await shadow.records(["ls-files", "-z", ...flags, "--", ...pathspecs]);
  return why(outside.filter((path) => !copies.includes(`${shadow.root}/${path}`)));
}

async function summariseSince(shadow: Shadow, previous: string, tree: string): Promise<Summary> {
  try {
    return summarise(previous === tree ? [] : await changesBetween(shadow, { tree: previous }, { tree }));
  } catch (error) {
    // A damaged checkpoint must not prevent the next one.
    if (!(error instanceof GitExitError) || previous === EMPTY_TREE) throw error;
    return await summariseSince(shadow, EMPTY_TREE, tree);
  }
}
