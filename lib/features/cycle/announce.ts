import type { ClosedCycle, Cycle } from "../../model/cycle.ts";
import type { HookContext } from "../../runtime/hook.ts";
import { inform, notify, type Verdict } from "../../runtime/verdict.ts";
import { planPath } from "../../session/plans.ts";
import { stateChange } from "../../session/state.ts";
import { ANNOUNCED_OUTCOME, GUIDED_PHASE, type GuidedPhase } from "./state.ts";
import { guidance, outcomeText } from "./wording.ts";

export function guide(cycle: Cycle, phase: GuidedPhase, context: HookContext): Verdict {
  const { belay, harness, session } = context;
  return inform(guidance(cycle, { belay, harness, plan: planPath(session, cycle.id) }), {
    sets: stateChange(GUIDED_PHASE, phase),
  });
}

export function outcomeNews(closed: ClosedCycle): Verdict {
  return notify(outcomeText(closed), { sets: stateChange(ANNOUNCED_OUTCOME, closed.id) });
}
