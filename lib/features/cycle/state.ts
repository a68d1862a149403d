/** What the cycle's hooks remember of a session. */
import * as z from "zod/mini";
import type { SessionState } from "../../session/state.ts";

const guidedPhaseSchema = () =>
  z.object({
    /** The guidance gives the path of the plan, so it is due again when an upgrade has renamed that file. */
    plan: z.string(),
    moves: z.number(),
  });
export type GuidedPhase = z.infer<ReturnType<typeof guidedPhaseSchema>>;

/** The phase whose guidance the model has read. */
export const GUIDED_PHASE: SessionState<GuidedPhase> = {
  name: "cycle.guided-phase",
  lasts: "context",
  schema: guidedPhaseSchema,
};

/** The id of the last cycle whose outcome the user has heard. */
export const ANNOUNCED_OUTCOME: SessionState<string> = {
  name: "cycle.announced-outcome",
  lasts: "session",
  schema: z.string,
};

export const ASKED_FOR_CHECKS: SessionState<boolean> = {
  name: "cycle.asked-for-checks",
  lasts: "turn",
  schema: z.boolean,
};
