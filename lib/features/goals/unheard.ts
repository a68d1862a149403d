import type { Goal } from "../../model/goal.ts";
import type { SessionRecord } from "../../model/session_record.ts";

/** Where the goal stands, if the user has yet to hear of that. */
export function unheardState({ id, status, steps }: Goal, { cursors }: SessionRecord): string | undefined {
  const dropped = steps.filter((step) => step.status === "dropped").length;
  const state = `${id}:${status}:${dropped}`;
  const isPlain = status === "active" && !dropped && !cursors.goal;
  return isPlain || cursors.goal === state ? undefined : state;
}
