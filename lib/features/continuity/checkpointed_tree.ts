/** The working tree that a checkpoint command acts on, and how its checkpoints and files are named. */
import { resolve } from "@std/path/posix";
import type { Env } from "../../base/env.ts";
import { BelayError, UsageError } from "../../base/errors.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { quoted } from "../../base/text.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import type { Vault } from "../../checkpoint/vault.ts";
import type { Session } from "../../session/session.ts";
import { loadSettings, type Settings } from "../../settings/load.ts";
import { treeFor, vaultOf } from "./trees.ts";

export interface CheckpointCaller {
  cwd: string;
  env: Env;
  /** Absent in a plain terminal. */
  session?: Session;
  /** A command to suggest to the caller, such as `hint("checkpoint list")`. */
  hint(words: string): string;
}

export interface CheckpointedTree extends CheckpointCaller {
  vault: Vault;
  settings: Settings;
}

export function openTree(caller: CheckpointCaller): CheckpointedTree {
  const { cwd, env, session } = caller;
  const root = treeFor(cwd, session, env);
  if (!root) {
    throw new BelayError(
      `${cwd} is no project, so Belay keeps no checkpoints of it. A project is a git repository or a folder with ` +
        "a file such as package.json or belay.toml, and never a home folder.",
    );
  }
  const settings = loadSettings(root, env);
  return { ...caller, vault: vaultOf(root, env, settings), settings };
}

export function namedCheckpoint({ vault, hint }: CheckpointedTree, id: string): Checkpoint {
  const checkpoint = vault.find(id);
  if (checkpoint) return checkpoint;
  throw new BelayError(`${vault.root} has no checkpoint ${quoted(id)}. See \`${hint("checkpoint list")}\`.`);
}

/** Turns paths from the current folder into paths from the tree's root. For the whole tree it gives none. */
export function namedPaths({ vault: { root }, cwd }: CheckpointedTree, words: string[]): string[] {
  const paths = words.map((word) => {
    const spelled = resolve(cwd, word);
    const path = isInside(root, spelled) ? spelled : realPath(spelled);
    if (!isInside(root, path)) throw new UsageError(`${quoted(word)} lies outside ${root}.`);
    return path.slice(root.length + 1);
  });
  return paths.includes("") ? [] : paths;
}
