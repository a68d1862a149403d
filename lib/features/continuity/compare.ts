import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import { changesBetween, type FileChange, patchBetween } from "../../checkpoint/changes.ts";
import { takeSnapshot } from "../../checkpoint/snapshot.ts";
import { type CheckpointedTree, namedCheckpoint, namedPaths } from "./checkpointed_tree.ts";

export interface CheckpointComparison {
  from: Checkpoint;
  /** Absent if `from` was compared with the present files. */
  to?: Checkpoint;
  changes: FileChange[];
  patch: string;
}

/** `words` are `[id] [other id] [paths]`. Without an id, the newest checkpoint is meant. */
export async function compareCheckpoint(
  tree: CheckpointedTree,
  words: string[],
  { withPatch }: { withPatch: boolean },
): Promise<CheckpointComparison> {
  const { vault } = tree;
  const checkpoints = vault.list();
  const [id = checkpoints[0]?.id ?? "", ...rest] = words;
  const from = namedCheckpoint(tree, id);
  const to = checkpoints.find((other) => other.id === rest[0]);
  const paths = namedPaths(tree, to ? rest.slice(1) : rest);
  return await vault.read(async (shadow) => {
    const later = to ?? await takeSnapshot(vault, shadow);
    const changes = await changesBetween(shadow, from, later, paths);
    const patch = withPatch ? await patchBetween(shadow, from, later, paths) : "";
    return { from, to, changes, patch };
  });
}
