import { LATE } from "../../base/deadline.ts";
import { BelayError } from "../../base/errors.ts";
import { statOf } from "../../base/files.ts";
import { evidenceFor } from "../../evidence/evidence.ts";
import type { Event } from "../../harness/event.ts";
import { isPlanning, PHASES } from "../../model/cycle.ts";
import { missingEvidence, missingForCycle } from "../../model/done.ts";
import { gateWants } from "../../model/gates.ts";
import type { HookContext } from "../../runtime/hook.ts";
import type { StopReason } from "../../runtime/stop_reason.ts";
import { inTimeForStop } from "../../runtime/stop_time.ts";
import { treeEdits } from "../../session/edited_trees.ts";
import { isUnderGoal } from "../../session/native_goal.ts";
import { followSession, treeOfWork, workingTree } from "../../session/working_tree.ts";
import { gatherCycleFacts } from "./facts.ts";
import { ASKED_FOR_CHECKS } from "./state.ts";
import { nextInCycle } from "./status.ts";
import { askForChecks, askForChecksUnread, notDone, tooSlowToTell } from "./wording.ts";

export async function reasonForCycle(event: Event<"stop">, context: HookContext): Promise<StopReason | undefined> {
  const { session, settings, belay } = context;
  const { cycle } = session.work();
  const underGoal = async () => settings.features.goals && await isUnderGoal(session, event.transcript);
  if (!cycle || (isPlanning(cycle.phase) && !await underGoal())) return undefined;
  // Named by the step and not the cycle, and with all earlier phases, so that neither a reset nor a step back is new.
  const reached = PHASES.slice(0, PHASES.indexOf(cycle.phase) + 1).map((phase) => `${cycle.step ?? 0}:${phase}`);
  const gather = async () => {
    await followSession(session, event.cwd);
    const followed = session.work().cycle ?? cycle;
    return await gatherCycleFacts({ session, caller: "hook", settings }, followed, !isPlanning(cycle.phase));
  };
  const facts = await inTimeForStop(gather());
  if (facts === LATE) return { progress: reached, words: () => tooSlowToTell(cycle, belay) };
  const wanting = facts.checkStatus ? missingForCycle(facts.checkStatus) : [];
  if (facts.checkStatus && !wanting.length && !await underGoal()) return undefined;
  const missing = [...new Set([...gateWants(cycle.phase, facts), ...wanting])];
  const { root } = facts.cycle;
  return {
    progress: [...reached, ...(facts.checkStatus ? [facts.checkStatus.source] : [])],
    words: () => notDone(cycle, missing, nextInCycle(facts), belay, root === session.root() ? undefined : root),
  };
}

export async function reasonForChecks(event: Event<"stop">, context: HookContext): Promise<StopReason | undefined> {
  const { session, settings, belay } = context;
  const root = await treeOfEdits(event, context);
  const evidence = evidenceFor({ session, caller: "hook", settings }, root);
  const checkStatus = await inTimeForStop(evidence.status());
  const isSpent = session.has(ASKED_FOR_CHECKS, true);
  const sayOnce = (text: string) => async () => await session.set(ASKED_FOR_CHECKS, true) ? text : undefined;
  const elsewhere = root === session.root() ? undefined : root;
  if (checkStatus === LATE) {
    if (isSpent) throw new BelayError(`The source in ${root} could not be read in time.`);
    return { progress: [], words: sayOnce(askForChecksUnread(belay, elsewhere)) };
  }
  if (!missingEvidence(checkStatus).length) return undefined;
  return { progress: [checkStatus.source], isSpent, words: sayOnce(askForChecks(belay, elsewhere)) };
}

/** With no work open, the latest edit says which tree the turn changed. */
async function treeOfEdits({ cwd }: Event<"stop">, { session }: HookContext): Promise<string> {
  const edited = treeOfWork(session.work()) ? undefined : treeEdits(session).at(-1)?.tree;
  const isElsewhere = edited && edited !== session.root() && statOf(edited);
  return isElsewhere ? edited : await workingTree(session, cwd);
}
