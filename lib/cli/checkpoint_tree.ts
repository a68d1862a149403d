import { BelayError } from "../base/errors.ts";
import { type CheckpointCaller, type CheckpointedTree, openTree } from "../features/continuity/checkpointed_tree.ts";
import type { Session } from "../session/session.ts";
import type { CommandContext } from "./command.ts";

export function callerOf(context: CommandContext): CheckpointCaller {
  const { cwd, env, hint } = context;
  return { cwd, env, hint, session: knownSession(context), project: context.option("project") };
}

/** The tree that a command acts on. `id` names a checkpoint, which may be one of another project. */
export function callersTree(context: CommandContext, id?: string): CheckpointedTree {
  return openTree(callerOf(context), id);
}

/** Files can be saved and restored even where the hooks never recorded the shell's session. */
function knownSession(context: CommandContext): Session | undefined {
  try {
    return context.namedSession();
  } catch (error) {
    if (!(error instanceof BelayError) || context.option("session")) throw error;
  }
}
