/** Which checkpoints enclose what an agent did for one prompt, and whether that has been taken back. */
import { randomId } from "../base/digest.ts";
import { infoOf } from "../base/disk.ts";
import type { Catalogue, Checkpoint, Turn } from "./catalogue.ts";
import type { Vault } from "./vault.ts";

export type TurnStart = Pick<Turn, "session" | "prompt" | "why" | "commit">;

export function checkpointIn({ checkpoints }: Catalogue, id: string | undefined): Checkpoint | undefined {
  return checkpoints.find((checkpoint) => checkpoint.id === id);
}

/** Notes that `start` holds the files from before a turn's first change. */
export function openTurn(vault: Vault, facts: TurnStart, start: Checkpoint): Promise<void> {
  return vault.catalogue.update((catalogue) => {
    const last = catalogue.turns.at(-1);
    const isSamePrompt = last?.session === facts.session && last.prompt?.at === facts.prompt?.at;
    if (last && isSamePrompt && !last.undoneAt) {
      // Calls that run side by side each take themselves for the first.
      if (!last.end) return;
      // The agent was sent back to work, and nobody else has changed a file meanwhile.
      if (checkpointIn(catalogue, last.end.id)?.tree === start.tree) {
        last.end = last.touched = undefined;
        return;
      }
    }
    const stamps = start.spares?.map(({ path }) => stampOf(path));
    catalogue.turns.push({ ...facts, id: randomId(), at: Date.now(), start: start.id, stamps });
  });
}

/** Notes the checkpoint at which a session stopped working. It may still be on its way, in the background. */
export function closeTurn(vault: Vault, session: string, endId: string): Promise<void> {
  return vault.catalogue.update((catalogue) => {
    const turn = catalogue.turns.findLast((other) => other.session === session);
    if (!turn || turn.end) return;
    turn.end = { id: endId, at: Date.now() };
    // An undo from a terminal while the agent was working has left out what the agent did afterwards.
    turn.undoneAt = undefined;
    const held = checkpointsOf(turn, catalogue.checkpoints);
    const isSameTree = held[0]?.tree === checkpointIn(catalogue, endId)?.tree;
    const spares = checkpointIn(catalogue, turn.start)?.spares ?? [];
    turn.touched = spares.filter(({ path }, index) => stampOf(path) !== turn.stamps?.[index]).map(({ path }) => path);
    const isIdle = isSameTree && turn.touched.length === 0 && held.every(({ copies }) => !copies);
    if (isIdle) catalogue.turns = catalogue.turns.filter((other) => other !== turn);
  });
}

/** Differs once a file was written, replaced or removed. */
function stampOf(path: string): string {
  const info = infoOf(path);
  return `${info?.ino} ${info?.size} ${info?.mtime?.getTime()}`;
}

/** The checkpoints from before a turn's calls, oldest first. `checkpoints` is in that order too. */
export function checkpointsOf(turn: Turn, checkpoints: readonly Checkpoint[]): Checkpoint[] {
  return checkpoints.filter(({ id, at, session, prompt }) => {
    const isDuring = at >= turn.at && at <= (turn.end?.at ?? Infinity);
    return id === turn.start || (isDuring && session === turn.session && prompt?.at === turn.prompt?.at);
  });
}

export function markUndone(vault: Vault, turnId: string): Promise<void> {
  return vault.catalogue.update(({ turns }) => {
    const turn = turns.find(({ id }) => id === turnId);
    if (turn) turn.undoneAt = Date.now();
  });
}

/** A restore of the whole tree takes back the turns begun since, and brings back those that were undone since. */
export function markRestored(vault: Vault, target: Checkpoint): Promise<void> {
  return vault.catalogue.update(({ turns }) => {
    for (const turn of turns) {
      if (turn.at >= target.at) turn.undoneAt ??= Date.now();
      else if ((turn.undoneAt ?? 0) >= target.at) turn.undoneAt = undefined;
    }
  });
}
