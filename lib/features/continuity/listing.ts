/** Sorts a tree's checkpoints under the prompts that led to them. */
import type { Checkpoint, Turn } from "../../checkpoint/catalogue.ts";

export interface PromptGroup {
  /** Absent for the checkpoints that were taken outside a turn. */
  prompt?: Checkpoint["prompt"];
  isUndone: boolean;
  /** Newest first. */
  checkpoints: Checkpoint[];
}

/** Both lists, and the groups, are newest first. Checkpoints that changed no file are left out, unless `showsAll`. */
export function groupByPrompt(checkpoints: Checkpoint[], turns: Turn[], showsAll: boolean): PromptGroup[] {
  const starts = turns.flatMap((turn) => {
    const start = checkpoints.find(({ id }) => id === turn.start);
    if (!start) return [];
    // What changed before the turn began is not its work.
    const shown = { ...start, changes: start.partial ? start.changes : NO_CHANGES };
    // A turn can start from an older checkpoint, which then stands under both prompts.
    const isOwn = start.prompt?.at === turn.prompt?.at;
    return isOwn ? shown : { ...shown, at: turn.at, why: turn.why, prompt: turn.prompt };
  });
  const isStart = ({ id, at }: Checkpoint) => starts.some((start) => start.id === id && start.at === at);
  const others = checkpoints.filter((checkpoint) => !isStart(checkpoint) && (showsAll || hasNews(checkpoint)));
  const entries = [...starts, ...others].sort((left, right) => right.at - left.at);

  const groups: PromptGroup[] = [];
  for (const entry of entries) {
    const { prompt } = entry;
    // Sessions that work side by side take turns in the list, and what lies between prompts stays in its place.
    const candidates = prompt ? groups : groups.slice(-1);
    const group = candidates.find((other) => other.prompt?.at === prompt?.at);
    if (group) group.checkpoints.push(entry);
    else groups.push({ prompt, isUndone: isUndone(prompt, turns), checkpoints: [entry] });
  }
  return groups;
}

const NO_CHANGES = { added: 0, changed: 0, removed: 0, paths: [] };

function hasNews({ changes, copies }: Checkpoint): boolean {
  return changes.paths.length > 0 || copies !== undefined;
}

function isUndone(prompt: Checkpoint["prompt"], turns: Turn[]): boolean {
  const own = turns.filter((turn) => prompt && turn.prompt?.at === prompt.at);
  return own.length > 0 && own.every(({ undoneAt }) => undoneAt);
}
