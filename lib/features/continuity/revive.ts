/** Brings a session's part of `.belay/` back from the checkpoints, as after `git clean -fdx`. */
import { lstatOf } from "../../base/files.ts";
import type { Shadow } from "../../tree/shadow.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import { readAttachment } from "../../checkpoint/extras.ts";
import type { Vault } from "../../checkpoint/vault.ts";
import type { Work } from "../../model/work.ts";
import type { Session } from "../../session/session.ts";
import { currentName } from "../../state/migration.ts";
import { attachedPrefix, isSupportingFile, writeStored } from "./work_files.ts";

/** One of a session's files as a checkpoint holds it. */
export async function savedFile(
  shadow: Shadow,
  checkpoint: Checkpoint,
  session: Session,
  name: string,
): Promise<Uint8Array | undefined> {
  const wanted = attachedPrefix(session) + name;
  const attachment = await readAttachment(shadow, checkpoint, (attached) => currentName(attached) === wanted);
  return [...attachment.values()][0];
}

export async function savedWork(shadow: Shadow, checkpoint: Checkpoint, session: Session): Promise<Work | undefined> {
  const bytes = await savedFile(shadow, checkpoint, session, session.workDocument.name);
  return bytes && session.workDocument.parse(new TextDecoder().decode(bytes));
}

/**
 * If the session's work is gone, puts back the newest that any of `vaults` holds, and gives that checkpoint.
 * Only the newest will do: an older one could undo the closing of a cycle, or lack a goal's criteria.
 */
export async function reviveWork(session: Session, vaults: Vault[]): Promise<Checkpoint | undefined> {
  if (lstatOf(session.workDocument.path)) return;
  const candidates = vaults.flatMap((vault) => vault.list().map((checkpoint) => ({ vault, checkpoint })))
    .filter(({ checkpoint }) => checkpoint.at >= session.record.startedAt)
    .sort((a, b) => b.checkpoint.at - a.checkpoint.at);
  const searched = new Set<string>();
  for (const { vault, checkpoint } of candidates) {
    if (searched.has(checkpoint.extras)) continue;
    searched.add(checkpoint.extras);
    if (await vault.read((shadow) => reviveFrom(shadow, checkpoint, session))) return checkpoint;
  }
}

async function reviveFrom(shadow: Shadow, checkpoint: Checkpoint, session: Session): Promise<boolean> {
  const work = await savedWork(shadow, checkpoint, session);
  if (!work) return false;
  const prefix = attachedPrefix(session);
  const nameOf = (attached: string) => currentName(attached.slice(prefix.length));
  const wanted = (attached: string) => attached.startsWith(prefix) && isSupportingFile(nameOf(attached), work);
  for (const [attached, content] of await readAttachment(shadow, checkpoint, wanted)) {
    const name = nameOf(attached);
    if (!lstatOf(session.project.path(name))) writeStored(session.project, name, content);
  }
  // Last, so that a revival which is cut short is begun again.
  await session.workDocument.update(() => {}, () => work);
  return true;
}
