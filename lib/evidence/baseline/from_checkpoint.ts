/** Format 1 stored no baseline, so a cycle that was open during the upgrade gets one from its checkpoints. */
import { GitExitError } from "../../base/git.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import type { Vault } from "../../checkpoint/vault.ts";
import type { Baseline } from "../../model/baseline.ts";
import { type FileIds, filesInGitTree, hashOfFiles, objectOfId } from "../../tree/source.ts";
import type { Tree } from "../tree.ts";
import { CommitReader, isRepositoryTop } from "./commits.ts";
import { keepSnapshot } from "./snapshots.ts";
import { differencesFrom, KEPT_DAYS } from "./take.ts";

/** What such a cycle knows of its start. `base` is the source's hash. */
export interface CycleStart {
  startedAt: number;
  base: string;
  commit?: string;
}

/**
 * Whichever of the cycle's commit and the checkpoints around its start has the hash that it began with, else its
 * first checkpoint, else its commit. `undefined` if there is none of them.
 */
export async function baselineFromCheckpoint(
  tree: Tree,
  vault: Vault,
  start: CycleStart,
): Promise<Baseline | undefined> {
  const commit = isRepositoryTop(tree.root) ? start.commit : undefined;
  const committed = await new CommitReader(tree.root, tree.env).files(commit);
  const whole = vault.list().filter(({ partial }) => !partial);
  const first = await filesOf(vault, whole.findLast(({ at }) => at >= start.startedAt));
  // No checkpoint is taken of a tree that the one before it holds already.
  const earlier = await filesOf(vault, whole.find(({ at }) => at < start.startedAt));
  let chosen = first ?? (commit ? committed : undefined);
  for (const candidate of [earlier, committed]) {
    if (candidate && await hashOfFiles(candidate) === start.base) chosen = candidate;
  }
  if (!chosen) return undefined;

  const files = differencesFrom(committed, chosen);
  const snapshot = await keepSnapshot(tree, KEPT_DAYS.work, async (shadow) => {
    const wanted = [...files.values()].filter(Boolean).map((id) => `${objectOfId(id)}\n`);
    const input = new TextEncoder().encode(wanted.join(""));
    const pack = await vault.read((checkpoints) => checkpoints.run(["pack-objects", "--stdout"], { input }));
    await shadow.run(["unpack-objects", "-q"], { input: pack });
    return { files: Object.fromEntries(files), tips: [] };
  });
  return { commit, snapshot };
}

async function filesOf(vault: Vault, checkpoint: Checkpoint | undefined): Promise<FileIds | undefined> {
  if (!checkpoint) return undefined;
  try {
    return filesInGitTree(await vault.read((shadow) => shadow.records(["ls-tree", "-r", "-z", checkpoint.tree])));
  } catch (error) {
    if (error instanceof GitExitError) return undefined;
    throw error;
  }
}
