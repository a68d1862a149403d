/** What the model hears on entering a phase, and the user when a cycle ends. */
import * as z from "zod/mini";
import type { Handler } from "../../runtime/hook.ts";
import { inform, notify } from "../../runtime/verdict.ts";
import { planPath } from "../../session/plans.ts";
import { type SessionState, stateChange } from "../../session/state.ts";
import { planName } from "../../state/names.ts";
import { guidance, outcomeText, wayOn } from "./wording.ts";

const guidedPhaseSchema = () =>
  z.object({
    /** The guidance gives the path of the plan, so it is due again when an upgrade has renamed that file. */
    plan: z.string(),
    moves: z.number(),
  });
type GuidedPhase = z.infer<ReturnType<typeof guidedPhaseSchema>>;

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

export const guidePhase: Handler = {
  id: "guide-phase",
  feature: "workflow",
  run(event, context) {
    const { session, harness } = context;
    const cycle = session.readableWork()?.cycle;
    if (!cycle || !context.reachesModel) return;
    const phase = { plan: planName(cycle.id), moves: cycle.moves };
    if (session.has(GUIDED_PHASE, phase)) return;
    const rules = guidance(cycle, { belay: context.belay, harness, plan: planPath(session, cycle.id) });
    const knowsNextStep = event.hook === "post-tool-use" && /^Next: .*belay/m.test(event.result.text);
    const text = knowsNextStep ? rules : `${rules} ${wayOn(cycle.phase, context.belay)}`;
    return inform(text, { sets: stateChange(GUIDED_PHASE, phase) });
  },
};

/** The user hears how a cycle ended from Belay, not only from the agent. */
export const announceOutcome: Handler = {
  id: "announce-outcome",
  feature: "workflow",
  run(_event, { session }) {
    const closed = session.readableWork()?.closed;
    if (!closed || session.has(ANNOUNCED_OUTCOME, closed.id)) return;
    return notify(outcomeText(closed), { sets: stateChange(ANNOUNCED_OUTCOME, closed.id) });
  },
};
