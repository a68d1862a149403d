/** The harness's own goal, as far as its transcript and its tools' results show it. */
import * as z from "zod/mini";
import { statOf } from "../base/files.ts";
import { type NativeGoal, nativeGoalAfter } from "../harness/signals.ts";
import type { Format } from "../state/document.ts";
import type { Session } from "./session.ts";

const knownGoalSchema = () =>
  z.object({
    active: z._default(z.boolean(), false),
    since: z.optional(z.number()),
    transcript: z.optional(z.string()),
    /** What the transcript says before this byte is already taken into account. */
    offset: z._default(z.number(), 0),
  });

const KNOWN_GOAL: Format<z.infer<ReturnType<typeof knownGoalSchema>>> = { version: 1, schema: knownGoalSchema };

/** Reading this much again costs less than storing a new offset. */
const REREAD_BYTES = 256 * 1024;

export async function nativeGoal(session: Session, transcript = session.record.transcript): Promise<NativeGoal> {
  const known = session.document("native_goal.json", KNOWN_GOAL).readOrEmpty();
  if (!transcript) return known;
  const size = statOf(transcript)?.size ?? 0;
  const from = known.transcript === transcript && known.offset <= size ? known.offset : 0;
  const said = nativeGoalAfter(session.record.harness, transcript, from);
  const goal = { active: (said ?? known).active, since: said?.since ?? known.since };
  if (size - from > REREAD_BYTES) await noteNativeGoal(session, goal, transcript, size);
  return goal;
}

/** What is noted now outranks everything that the transcript holds so far. */
export function noteNativeGoal(
  session: Session,
  goal: NativeGoal,
  transcript: string | undefined,
  offset = (transcript && statOf(transcript)?.size) || 0,
): Promise<void> {
  return session.document("native_goal.json", KNOWN_GOAL)
    .update((known) => void Object.assign(known, goal, { transcript, offset }));
}

/** Whether a goal is active, Belay's or the harness's. One that Belay's goal declared blocked is not. */
export async function isUnderGoal(session: Session, transcript?: string): Promise<boolean> {
  const status = session.readableWork()?.goal?.status;
  return status === "active" || (status !== "blocked" && (await nativeGoal(session, transcript)).active);
}
