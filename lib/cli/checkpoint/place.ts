/** What the checkpoint commands share: the tree that they act on, and how they read their arguments. */
import { BelayError, UsageError } from "../../base/errors.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { quoted } from "../../base/text.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import type { Vault } from "../../checkpoint/vault.ts";
import { treeFor, vaultOf } from "../../features/continuity/trees.ts";
import { loadSettings, type Settings } from "../../settings/load.ts";
import type { Session } from "../../session/session.ts";
import type { CommandContext } from "../command.ts";

export interface Place {
  vault: Vault;
  settings: Settings;
  /** Absent in a plain terminal. */
  session?: Session;
}

export async function placeOf(context: CommandContext): Promise<Place> {
  const { cwd, env } = context;
  const session = knownSession(context);
  const root = treeFor(cwd, session, env);
  if (!root) {
    throw new BelayError(
      `${cwd} is no project, so Belay keeps no checkpoints of it. A project is a git repository or a folder with ` +
        "a file such as package.json or belay.toml, and never a home folder.",
    );
  }
  const settings = await loadSettings(root, env);
  return { vault: vaultOf(root, env, settings), settings, session };
}

/** Files can be saved and restored even where the hooks never recorded the shell's session. */
function knownSession(context: CommandContext): Session | undefined {
  try {
    return context.namedSession();
  } catch (error) {
    if (!(error instanceof BelayError) || context.option("session")) throw error;
  }
}

export function namedCheckpoint(vault: Vault, id: string, context: CommandContext): Checkpoint {
  const checkpoint = vault.find(id);
  if (checkpoint) return checkpoint;
  throw new BelayError(`${vault.root} has no checkpoint ${quoted(id)}. See \`${context.hint("checkpoint list")}\`.`);
}

/** `words`, which are relative to the current folder, as paths in the tree. The whole tree is no path at all. */
export function pathsIn({ root }: Vault, words: string[], cwd: string): string[] {
  const paths = words.map((word) => {
    // `resolve` would turn a backslash in a name into a slash.
    const parts: string[] = [];
    for (const part of (word.startsWith("/") ? word : `${cwd}/${word}`).split("/")) {
      if (part === "..") parts.pop();
      else if (part && part !== ".") parts.push(part);
    }
    const spelled = `/${parts.join("/")}`;
    const path = isInside(root, spelled) ? spelled : realPath(spelled);
    if (!isInside(root, path)) throw new UsageError(`${quoted(word)} lies outside ${root}.`);
    return path.slice(root.length + 1);
  });
  return paths.includes("") ? [] : paths;
}
