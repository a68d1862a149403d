import type { ClosedCycle, Cycle } from "../../model/cycle.ts";
import type { HookContext } from "../../runtime/hook.ts";
import { inform, notify, type Verdict } from "../../runtime/verdict.ts";
import { planPath } from "../../session/plans.ts";
import { guidance, outcomeText } from "./wording.ts";

export function guide(cycle: Cycle, moves: { cursor: string; to: string }, context: HookContext): Verdict {
  const { belay, harness, session } = context;
  return inform(guidance(cycle, { belay, harness, plan: planPath(session, cycle.id) }), { moves });
}

export function outcomeNews(closed: ClosedCycle): Verdict {
  return notify(outcomeText(closed), { moves: { cursor: "outcome", to: closed.id } });
}
