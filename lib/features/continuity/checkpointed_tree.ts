/** The working tree that a checkpoint command acts on, and how its checkpoints and files are named. */
import { resolve } from "@std/path/posix";
import { type Env, folderFrom } from "../../base/env.ts";
import { BelayError, UsageError } from "../../base/errors.ts";
import { lstatOf } from "../../base/files.ts";
import { isInside, realPath, withHome } from "../../base/folders.ts";
import { quoted, shellWord } from "../../base/text.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import { projectAround } from "../../checkpoint/project.ts";
import { checkpointedRoots, type Vault, vaultFolder } from "../../checkpoint/vault.ts";
import type { Session } from "../../session/session.ts";
import { loadSettings, type Settings } from "../../settings/load.ts";
import { treeFor, vaultOf } from "./trees.ts";

export interface CheckpointCaller {
  cwd: string;
  env: Env;
  /** Absent in a plain terminal. */
  session?: Session;
  /** The folder of another project than the one around `cwd`. It need not exist any more. */
  project?: string;
  /** A command to suggest to the caller, such as `hint("checkpoint list")`. */
  hint(words: string): string;
}

export interface CheckpointedTree extends CheckpointCaller {
  vault: Vault;
  settings: Settings;
}

/** `id` names a checkpoint. Outside every project, the tree is then the one that has it. */
export function openTree(caller: CheckpointCaller, id?: string): CheckpointedTree {
  const { cwd, env, session, project, hint } = caller;
  const own = treeFor(cwd, session, env);
  const root = project ? namedRoot(caller, project) : own ?? (id && rootHolding(id, env));
  if (!root) {
    throw new BelayError(
      `${cwd} is no project, so Belay keeps no checkpoints of it. A project is a git repository or a folder with ` +
        `a file such as package.json or belay.toml, and never a home folder. See \`${hint("checkpoint list")}\`.`,
    );
  }
  const settings = loadSettings(root, env);
  const tree = { ...caller, vault: vaultOf(root, env, settings), settings };
  if (root === own) return tree;
  // The caller's session works elsewhere, and a suggested command must find this tree again.
  const hintFromOutside = (words: string) => `${hint(words)} --project ${shellWord(root)}`;
  return { ...tree, cwd: root, session: undefined, hint: hintFromOutside };
}

function namedRoot({ cwd, env }: CheckpointCaller, project: string): string {
  const folder = realPath(resolve(cwd, withHome(project, folderFrom(env, "HOME"))));
  if (lstatOf(vaultFolder(folder, env))) return folder;
  const root = lstatOf(folder) && projectAround(folder, env);
  if (!root) throw new BelayError(`Belay has no checkpoints of ${folder}.`);
  return root;
}

function rootHolding(id: string, env: Env): string | undefined {
  const roots = checkpointedRoots(env).filter((root) => vaultOf(root, env, loadSettings(root, env)).find(id));
  if (roots.length > 1) throw new BelayError(`More than one checkpoint's id starts with ${quoted(id)}.`);
  return roots[0];
}

/** Only a restore can do without the project's folder. */
export function assertTreeExists({ vault, hint }: CheckpointedTree): void {
  if (lstatOf(vault.root)) return;
  const newest = vault.list().find(({ partial }) => !partial);
  const advice = newest ? ` \`${hint(`checkpoint restore ${newest.id}`)}\` brings it back.` : "";
  throw new BelayError(`${vault.root} is gone.${advice}`);
}

export function namedCheckpoint({ vault, hint }: CheckpointedTree, id: string): Checkpoint {
  const checkpoint = vault.find(id);
  if (checkpoint) return checkpoint;
  throw new BelayError(`${vault.root} has no checkpoint ${quoted(id)}. See \`${hint("checkpoint list")}\`.`);
}

/**
 * Turns paths from the current folder into paths from the tree's root. For the whole tree it gives none.
 * A file outside the tree keeps its whole path, if `target` has a copy of it.
 */
export function namedPaths({ vault: { root }, cwd }: CheckpointedTree, words: string[], target?: Checkpoint): string[] {
  const paths = words.map((word) => {
    const spelled = resolve(cwd, word);
    const path = isInside(root, spelled) ? spelled : realPath(spelled);
    if (isInside(root, path)) return path.slice(root.length + 1);
    if (target?.copies?.some((copy) => copy.path === path)) return path;
    throw new UsageError(`${quoted(word)} lies outside ${root}.`);
  });
  return paths.includes("") ? [] : paths;
}
