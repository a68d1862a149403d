import { randomId } from "../base/digest.ts";
import { GitExitError } from "../base/git.ts";
import type { Shadow } from "../base/tree/shadow.ts";
import type { Checkpoint, Summary } from "./catalogue.ts";
import { changesBetween, EMPTY_TREE, summarise } from "./changes.ts";
import { type Attachment, storeExtras } from "./extras.ts";
import { takeSnapshot } from "./snapshot.ts";
import type { Vault } from "./vault.ts";

export interface SaveRequest {
  why: string;
  session?: string;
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

const SKIPPED_NAMED = 20;

export function saveCheckpoint(vault: Vault, { why, session, attach, id, timeMs }: SaveRequest): Promise<Saved> {
  return vault.write(async (shadow) => {
    const known = vault.list();
    let extras = "";
    const { tree, facts, bytes } = await takeSnapshot(vault, shadow, async (facts) => {
      extras = await storeExtras(shadow, facts, attach?.() ?? new Map());
    });
    const changes = await summariseSince(shadow, known[0]?.tree ?? EMPTY_TREE, tree);
    const same = id
      ? known.find((other) => other.id === id)
      : known.slice(0, 1).find((latest) => latest.tree === tree && latest.extras === extras);
    if (same) return { checkpoint: same, isNew: false };
    const skipped = facts.skipped.slice(0, SKIPPED_NAMED);
    const checkpoint = { id: id ?? randomId(), at: Date.now(), why, session, tree, extras, changes, skipped };
    await vault.catalogue.update((catalogue) => {
      catalogue.checkpoints.push(checkpoint);
      catalogue.prunedAt ||= checkpoint.at;
      catalogue.addedBytes += bytes;
    });
    return { checkpoint, isNew: true };
  }, timeMs);
}

async function summariseSince(shadow: Shadow, previous: string, tree: string): Promise<Summary> {
  try {
    return summarise(previous === tree ? [] : await changesBetween(shadow, previous, tree));
  } catch (error) {
    // A damaged checkpoint must not prevent the next one.
    if (!(error instanceof GitExitError) || previous === EMPTY_TREE) throw error;
    return await summariseSince(shadow, EMPTY_TREE, tree);
  }
}
