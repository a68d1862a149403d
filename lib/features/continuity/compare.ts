import { lstatOf } from "../../base/files.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import { changesBetween, type FileChange, patchBetween } from "../../checkpoint/changes.ts";
import { differingCopies, holdsOnlyCopies } from "../../checkpoint/copies.ts";
import { takeSnapshot } from "../../checkpoint/snapshot.ts";
import type { Shadow } from "../../tree/shadow.ts";
import { shownPath } from "./describe.ts";
import { assertTreeExists, type CheckpointedTree, namedCheckpoint, namedPaths } from "./checkpointed_tree.ts";

export interface CheckpointComparison {
  from: Checkpoint;
  /** Absent if `from` was compared with the present files. */
  to?: Checkpoint;
  changes: Pick<FileChange, "kind" | "path">[];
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
  if (!to) assertTreeExists(tree);
  return await vault.read(async (shadow) => {
    const copies = to || paths.length > 0 ? [] : await changedCopies(shadow, from);
    if (holdsOnlyCopies(from)) return { from, to, changes: copies, patch: "" };
    const later = to ?? await takeSnapshot(vault, shadow);
    const changes = await changesBetween(shadow, from, later, paths);
    const patch = withPatch ? await patchBetween(shadow, from, later, paths) : "";
    return { from, to, changes: [...changes, ...copies], patch };
  });
}

/** Copies are named but not shown, as ignored files and dotfiles often hold secrets. */
async function changedCopies(shadow: Shadow, checkpoint: Checkpoint): Promise<CheckpointComparison["changes"]> {
  const copies = await differingCopies(shadow, [checkpoint]);
  return copies.map(({ path }) => ({
    kind: lstatOf(path) ? "changed" : "removed",
    path: shownPath(shadow.root, path),
  }));
}
