/** The tree at the user's prompt, which is the baseline while no cycle or goal is open. */
import * as z from "zod/mini";
import { startingPointSchema } from "../../model/starting_point.ts";
import type { Session } from "../../session/session.ts";
import type { SessionState } from "../../session/state.ts";
import type { Settings } from "../../settings/load.ts";

const promptTreeSchema = () =>
  z.extend(startingPointSchema(), {
    /** The source on which a cycle or goal had last closed. */
    lastJudged: z.optional(z.string()),
  });

export type PromptTree = z.infer<ReturnType<typeof promptTreeSchema>>;

export const TURN_START: SessionState<PromptTree> = { name: "turn.start", lasts: "turn", schema: promptTreeSchema };

/** Whether the turn answers for its own change. An open cycle or an active goal asks for more, and does so itself. */
export function isPlainTurn(session: Session, settings: Settings): boolean {
  if (!settings.features.workflow || !settings.workflow.ask_for_checks) return false;
  const work = session.readableWork();
  return work !== undefined && !work.cycle && work.goal?.status !== "active";
}
