/** Takes a checkpoint because a command asks for one. */
import { randomId } from "../../base/digest.ts";
import { isWriteDenied } from "../../base/errors.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { oneLine } from "../../base/text.ts";
import { isPruneDue, prune } from "../../checkpoint/prune.ts";
import { saveCheckpoint, type Saved } from "../../checkpoint/save.ts";
import { takeSnapshot } from "../../checkpoint/snapshot.ts";
import { leaveRequest } from "../../session/requests.ts";
import { TURN_PROMPT } from "../../session/state.ts";
import type { CheckpointedTree } from "./checkpointed_tree.ts";
import { SAVED_BY_HAND } from "./wording.ts";
import { attachWork } from "./work_files.ts";

/** A checkpoint that a sandbox kept the command from writing. The hook after the command takes it. */
export interface PendingCheckpoint {
  id: string;
  why: string;
  pending: true;
}

export async function saveOnRequest(
  tree: CheckpointedTree,
  reason: string,
  id?: string,
): Promise<Saved | PendingCheckpoint> {
  const { vault, session, env } = tree;
  const why = oneLine(maskSecrets(reason)) || SAVED_BY_HAND;
  try {
    const attach = () => attachWork(vault.root, env, session);
    const saved = await saveCheckpoint(vault, {
      why,
      session: session?.id,
      prompt: session?.get(TURN_PROMPT),
      attach,
      id,
    });
    if (isPruneDue(vault)) await prune(vault);
    return saved;
  } catch (error) {
    if (!isWriteDenied(error)) throw error;
    return await saveFromSandbox(tree, why, error);
  }
}

/** The hook before this command has normally taken the checkpoint. If files changed since, the hook after it will. */
async function saveFromSandbox(
  { vault, session }: CheckpointedTree,
  why: string,
  denial: unknown,
): Promise<Saved | PendingCheckpoint> {
  const [latest] = vault.list();
  if (latest && !latest.partial) {
    const present = await vault.read((shadow) => takeSnapshot(vault, shadow));
    if (latest.tree === present.tree) return { checkpoint: latest, isNew: latest.why === why };
  }
  if (!session) throw denial;
  const id = randomId();
  await leaveRequest(session, "checkpoint", { id, why });
  return { id, why, pending: true };
}
