import { BelayError } from "../base/errors.ts";
import { lstatOf } from "../base/files.ts";
import { listed, quoted } from "../base/text.ts";
import { foldersAbove } from "../tree/names.ts";
import type { Shadow } from "../tree/shadow.ts";
import type { Checkpoint } from "./catalogue.ts";
import { changesBetween, type FileChange, hasPath, isWithin } from "./changes.ts";
import { readFacts } from "./extras.ts";
import { ignoredThen } from "./ignored.ts";
import { obstructed } from "./obstacles.ts";
import { movedIn } from "./only_copies.ts";
import { applyModes, plannedModes } from "./restore_modes.ts";
import type { Snapshot } from "./snapshot.ts";
import { otherSpellings } from "./spelling.ts";
import { linkedWorktreeTest } from "./worktrees.ts";

/** What a restore would do. */
export interface RestorePlan {
  changes: FileChange[];
  /** Paths that differ but stay as they are, because they are or were ignored or skipped, or such a file is in the way. */
  spared: string[];
  /** Files that came since and stay, because they hold what was an ignored file or lay outside the project. */
  onlyCopies: string[];
  /** Does it. The working tree must still be as it was, or nothing is touched. */
  apply(): Promise<void>;
}

/** Plans the way from `present`, which `shadow`'s index describes, to `target`: for all files, or for `paths`. */
export async function planRestore(
  shadow: Shadow,
  present: Snapshot,
  target: Checkpoint,
  paths: readonly string[],
  known: readonly Checkpoint[] = [],
): Promise<RestorePlan> {
  const isInWorktree = linkedWorktreeTest(shadow.root);
  for (const path of paths) {
    if (isInWorktree(path)) {
      throw new BelayError(`${quoted(path)} belongs to a linked worktree. Restore it from there.`);
    }
    await assertKnown(shadow, path, present, target);
  }
  const differences = await changesBetween(shadow, present, target);
  const chosen = new Set([...paths, ...otherSpellings(shadow.root, paths, pathsOf(differences))]);
  return await planChosen(shadow, present, target, (path) => chosen.size === 0 || isWithin(chosen, path), known);
}

/** The same for the files that `chooses` accepts. `known` are the vault's checkpoints. */
export async function planChosen(
  shadow: Shadow,
  present: Snapshot,
  target: Checkpoint,
  chooses: (path: string) => boolean,
  known: readonly Checkpoint[],
): Promise<RestorePlan> {
  const facts = await readFacts(shadow, target);
  const isInWorktree = linkedWorktreeTest(shadow.root);
  const isChosen = (path: string) => chooses(path) && !isInWorktree(path);
  const wanted = (await changesBetween(shadow, present, target)).filter(({ path }) => isChosen(path));

  const madeSince = pathsOf(ofKind("removed", wanted));
  const unseenThen = new Set([...await ignoredThen(shadow, target.tree, facts, madeSince), ...facts.skipped]);
  const newcomers = madeSince.filter((path) => !isWithin(unseenThen, path));
  const onlyCopies = new Set(await movedIn(shadow, present.tree, target, newcomers, known));
  const going = new Set(newcomers.filter((path) => !onlyCopies.has(path)));
  const staying = madeSince.filter((path) => !going.has(path));
  const spared = new Set([...staying, ...await obstructed(shadow, ofKind("added", wanted), going)]);
  const changes = wanted.filter(({ path }) => !spared.has(path));
  return {
    changes,
    spared: pathsOf(wanted).filter((path) => spared.has(path) && !onlyCopies.has(path)),
    onlyCopies: [...onlyCopies],
    async apply() {
      const modes = await plannedModes(shadow, {
        tree: target.tree,
        saved: facts,
        present: present.facts,
        touched: pathsOf(changes),
        covers: (path) => isChosen(path) && !spared.has(path),
      });
      await checkOut(shadow, present.tree, changes);
      await applyModes(shadow, modes);
    },
  };
}

function pathsOf(changes: FileChange[]): string[] {
  return changes.map(({ path }) => path);
}

function ofKind(kind: FileChange["kind"], changes: FileChange[]): FileChange[] {
  return changes.filter((change) => change.kind === kind);
}

async function assertKnown(shadow: Shadow, path: string, present: Snapshot, target: Checkpoint): Promise<void> {
  if (await hasPath(shadow, target.tree, path)) return;
  if (!target.partial && await hasPath(shadow, present.tree, path)) return;
  const why = target.partial ? "It holds only some of the files." : "It holds no ignored or very large files.";
  throw new BelayError(`Checkpoint ${target.id} has no ${quoted(path)}. ${why}`);
}

/**
 * A two-tree merge checks every file before it touches one, writes through no link, and removes emptied folders.
 * Files go in a merge of their own, as one that comes may have the same name in another spelling.
 */
async function checkOut(shadow: Shadow, present: string, changes: FileChange[]): Promise<void> {
  const removed = ofKind("removed", changes);
  const cleared = await treeWith(shadow, present, removed);
  const edited = await treeWith(shadow, cleared, ofKind("changed", changes));
  const goal = await treeWith(shadow, edited, ofKind("added", changes));
  await shadow.run(["read-tree", "--dry-run", "-m", "-u", present, edited]);
  await shadow.run(["read-tree", "-m", "-u", present, cleared]);
  // Git only warns about a file that it may not remove.
  const stuck = pathsOf(removed).filter((path) => isFileAt(shadow.root, path));
  await shadow.run(["read-tree", "-m", "-u", cleared, goal]);
  // Git can list one file under two spellings, and removing the one has then removed the other.
  const missing = await shadow.records(["ls-files", "-z", "--deleted"]);
  await shadow.run(["checkout-index", "-z", "--stdin"], { input: missing });
  if (stuck.length > 0) throw new BelayError(`Cannot remove ${listed(stuck.map((path) => quoted(path)))}.`);
}

export async function treeWith(shadow: Shadow, tree: string, changes: FileChange[]): Promise<string> {
  if (changes.length === 0) return tree;
  const aside = { variables: { GIT_INDEX_FILE: `${shadow.gitDir}/goal-index` } };
  const input = changes.map(({ entry, path }) => `${entry}\t${path}`);
  await shadow.run(["read-tree", tree], aside);
  await shadow.run(["update-index", "-z", "--index-info"], { ...aside, input });
  return (await shadow.text(["write-tree"], aside)).trim();
}

function isFileAt(root: string, path: string): boolean {
  return foldersAbove(path).every((folder) => lstatOf(`${root}/${folder}`)?.isDirectory) &&
    lstatOf(`${root}/${path}`)?.isDirectory === false;
}
