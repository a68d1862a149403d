/** What the checkpoints show of a session: the files that each turn changed. */
import type { Checkpoint, Turn } from "../../checkpoint/catalogue.ts";
import { changesBetween, type FileSet } from "../../checkpoint/changes.ts";
import { projectAround } from "../../checkpoint/project.ts";
import { takeSnapshot } from "../../checkpoint/snapshot.ts";
import { checkpointIn } from "../../checkpoint/turns.ts";
import { Vault } from "../../checkpoint/vault.ts";
import { textOf } from "../../evidence/baseline/changes.ts";
import { fileDiffs } from "../../evidence/work/file_diffs.ts";
import type { FileDiff } from "../../model/work_record.ts";
import { treeEdits } from "../../session/edited_trees.ts";
import type { Session } from "../../session/session.ts";
import { checkpointLimits } from "../../settings/checkpoint_limits.ts";
import { loadSettings } from "../../settings/load.ts";
import type { Shadow } from "../../tree/shadow.ts";

export interface TurnDiff {
  turn: Turn;
  /** Missing if the checkpoints around the turn are gone. */
  files?: FileDiff[];
}

/** The checkpoints of each working tree that the session edited. */
export function vaultsOf(session: Session): Vault[] {
  const { record, env } = session;
  const own = projectAround(record.launchFolder, env);
  const roots = new Set([...own ? [own] : [], ...treeEdits(session).map(({ tree }) => tree)]);
  const limits = checkpointLimits(loadSettings(session.root(), env));
  return [...roots].map((root) => new Vault(root, env, limits));
}

/** A turn begins before any call that could change a file, so some end with none changed. */
export function turnsWithEdits(vault: Vault): Turn[] {
  const catalogue = vault.catalogue.readOrEmpty();
  return catalogue.turns.filter((turn) => {
    const [start, end] = [checkpointIn(catalogue, turn.start), checkpointIn(catalogue, turn.end?.id)];
    return !start || !end || start.tree !== end.tree || start.copies?.length || turn.touched?.length;
  });
}

/** Oldest first. */
export async function turnDiffs(vault: Vault, session: string): Promise<TurnDiff[]> {
  const { turns, checkpoints } = vault.catalogue.readOrEmpty();
  const find = (id?: string): Checkpoint | undefined => checkpoints.find((checkpoint) => checkpoint.id === id);
  if (!turns.some((turn) => turn.session === session)) return [];
  return await vault.read(async (shadow) => {
    const diffs: TurnDiff[] = [];
    for (const [index, turn] of turns.entries()) {
      if (turn.session !== session) continue;
      const next = turns[index + 1];
      const start = find(turn.start);
      // A turn that was interrupted, or still runs, lasts until the next one or until now.
      const end = turn.end || next ? find(turn.end?.id ?? next?.start) : await takeSnapshot(vault, shadow);
      diffs.push({ turn, files: start && end && await diffsBetween(shadow, start, end) });
    }
    return diffs;
  });
}

async function diffsBetween(shadow: Shadow, from: FileSet, to: FileSet): Promise<FileDiff[]> {
  const read = async ({ tree }: FileSet, path: string) =>
    textOf(await shadow.run(["cat-file", "blob", `${tree}:${path}`]));
  const changes = await changesBetween(shadow, from, to);
  return await fileDiffs(changes.map(({ kind, path }) => ({
    path,
    status: kind,
    before: () => read(from, path),
    after: () => read(to, path),
  })));
}
