import { resolveChecks } from "../checks/resolve.ts";
import { checkStanding, treeOf } from "../checks/standing.ts";
import type { Event } from "../harness/event.ts";
import { type Cycle, isPlanning, PHASES } from "../model/cycle.ts";
import { type CheckStanding, checksWant, gateWants, NO_CHECKS } from "../model/gates.ts";
import type { HookContext } from "../runtime/hook.ts";
import type { Plea } from "../runtime/stop_reason.ts";
import { isUnderGoal } from "../session/native_goal.ts";
import { workingTree } from "../session/working_tree.ts";
import { gatherFacts } from "./facts.ts";
import { nextInCycle } from "./status.ts";
import { askForChecks, notDone } from "./wording.ts";

function uncovered(standing: CheckStanding): string[] {
  return standing.checks.length ? checksWant(standing) : [NO_CHECKS];
}

export async function pleadForCycle(
  cycle: Cycle,
  event: Event<"stop">,
  context: HookContext,
): Promise<Plea | undefined> {
  const { session, settings, belay } = context;
  const underGoal = async () => settings.features.goals && await isUnderGoal(session, event.transcript);
  if (isPlanning(cycle.phase) && !await underGoal()) return undefined;
  const facts = await gatherFacts({ session, caller: "hook", settings }, cycle, !isPlanning(cycle.phase));
  const wanting = facts.standing ? uncovered(facts.standing) : [];
  if (facts.standing && !wanting.length && !await underGoal()) return undefined;
  // Named by the step and not the cycle, and with all earlier phases, so that neither a reset nor a step back is new.
  const reached = PHASES.slice(0, PHASES.indexOf(cycle.phase) + 1).map((phase) => `${cycle.step ?? 0}:${phase}`);
  return {
    progress: [...reached, ...(facts.standing ? [facts.standing.source] : [])],
    words: () =>
      notDone(cycle, [...new Set([...gateWants(cycle.phase, facts), ...wanting])], nextInCycle(facts), belay),
  };
}

export async function pleadForChecks(event: Event<"stop">, context: HookContext): Promise<Plea | undefined> {
  const { session, env, settings, belay } = context;
  const root = workingTree(session, event.cwd);
  const standing = await checkStanding(treeOf(session, root, "hook"), resolveChecks(root, env, session, settings));
  if (!checksWant(standing).length) return undefined;
  return {
    progress: [standing.source],
    isSpent: session.record.turnMarks.includes("asked-for-checks"),
    words: async () => await session.markTurn("asked-for-checks") ? askForChecks(belay) : undefined,
  };
}
