/** Saves the tree as the agent leaves it, which is how `belay undo` tells the agent's changes from the user's. */
import * as z from "zod/mini";
import { lstatOf } from "../../base/files.ts";
import { TreeTooLargeError } from "../../checkpoint/snapshot.ts";
import { closeTurn } from "../../checkpoint/turns.ts";
import type { Vault } from "../../checkpoint/vault.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { readState, type SessionState, writeState } from "../../session/state.ts";
import { takeOrDefer } from "./take.ts";
import { vaultOf } from "./trees.ts";
import { END_OF_TURN, TAKEN_IN_BACKGROUND } from "./wording.ts";

/** The working trees in which this turn has had its first checkpoint. */
export const OPEN_TURNS: SessionState<string[]> = {
  name: "continuity.open-turns",
  lasts: "turn",
  schema: () => z.array(z.string()),
};

export const checkpointAtStop: Handler<"stop"> = {
  id: "checkpoint-at-stop",
  feature: "checkpoints",
  async run(_event, context) {
    const roots = context.session.get(OPEN_TURNS) ?? [];
    await Promise.all(
      roots.filter(lstatOf).map(async (root) => {
        const vault = vaultOf(root, context.env, context.settings);
        // Without a start there is nothing to compare with, and what kept that from being taken has been reported.
        const turn = vault.turns().find(({ session }) => session === context.session.id);
        if (!turn || turn.end) return;
        const { id } = await takeOrDefer(
          vault,
          { why: END_OF_TURN },
          `${END_OF_TURN} (${TAKEN_IN_BACKGROUND})`,
          context,
        )
          .catch(unlessTooLarge);
        await endTurnIn(vault, id, context);
      }),
    );
  },
};

/** A tree that gets only partial checkpoints has no end to its turns. The user was told so once. */
function unlessTooLarge(error: unknown): { id: string } {
  if (error instanceof TreeTooLargeError) return { id: "" };
  throw error;
}

/** Ends this session's turn in a tree at a checkpoint. Should the agent go on, its next change takes a new one. */
export async function endTurnIn(vault: Vault, checkpointId: string, { session }: HookContext): Promise<void> {
  if (!session.get(OPEN_TURNS)?.includes(vault.root)) return;
  await closeTurn(vault, session.id, checkpointId);
  await session.update((record) => {
    const others = readState(record, OPEN_TURNS)?.filter((root) => root !== vault.root);
    writeState(record, OPEN_TURNS, others ?? []);
  });
}
