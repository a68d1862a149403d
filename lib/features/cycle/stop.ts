import * as z from "zod/mini";
import { LATE } from "../../base/deadline.ts";
import { BelayError } from "../../base/errors.ts";
import { statOf } from "../../base/files.ts";
import { evidenceFor } from "../../evidence/evidence.ts";
import type { Event } from "../../harness/event.ts";
import { isPlanning, PHASES } from "../../model/cycle.ts";
import { missingEvidence, missingForCycle } from "../../model/done.ts";
import { gateWants } from "../../model/gates.ts";
import type { HookContext } from "../../runtime/hook.ts";
import type { StopCheck, StopReason } from "../../runtime/stop_reason.ts";
import { inTimeForStop } from "../../runtime/stop_time.ts";
import { treeEdits } from "../../session/edited_trees.ts";
import { isUnderGoal } from "../../session/native_goal.ts";
import { EDITED_THIS_TURN, type SessionState } from "../../session/state.ts";
import { followSession, treeOfWork, workingTree } from "../../session/working_tree.ts";
import { gatherCycleFacts } from "./facts.ts";
import { nextInCycle } from "./status.ts";
import { askForChecks, askForChecksUnread, notDone, tooSlowToTell } from "./wording.ts";

export const ASKED_FOR_CHECKS: SessionState<boolean> = {
  name: "cycle.asked-for-checks",
  lasts: "turn",
  schema: z.boolean,
};

export const continueCycle: StopCheck = { id: "continue-cycle", feature: "workflow", findReason: reasonForCycle };

/** With no cycle or goal, a project that declares checks still gets them asked for, once a turn. */
export const askForChecksOnce: StopCheck = {
  id: "ask-for-checks-once",
  feature: "workflow",
  findReason: reasonForChecks,
};

async function reasonForCycle(event: Event<"stop">, context: HookContext): Promise<StopReason | undefined> {
  const { session, settings } = context;
  const cycle = session.readableWork()?.cycle;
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
  if (facts === LATE) return { progress: reached, words: () => tooSlowToTell(cycle, context.belay) };
  const wanting = facts.checkStatus ? missingForCycle(facts.checkStatus) : [];
  if (facts.checkStatus && !wanting.length && !await underGoal()) return undefined;
  const missing = [...new Set([...gateWants(cycle.phase, facts), ...wanting])];
  const { root } = facts.cycle;
  return {
    progress: [...reached, ...(facts.checkStatus ? [facts.checkStatus.source] : [])],
    words: () => notDone(cycle, missing, nextInCycle(facts), context.belay, root === session.root() ? undefined : root),
  };
}

async function reasonForChecks(event: Event<"stop">, context: HookContext): Promise<StopReason | undefined> {
  const { session, settings } = context;
  if (!session.get(EDITED_THIS_TURN)) return undefined;
  if (!settings.workflow.ask_for_checks || !Object.keys(settings.checks).length) return undefined;
  const work = session.readableWork();
  if (!work || work.cycle || work.goal?.status === "active") return undefined;

  const root = await treeOfEdits(event, context);
  const evidence = evidenceFor({ session, caller: "hook", settings }, root);
  const checkStatus = await inTimeForStop(evidence.status());
  const isSpent = session.has(ASKED_FOR_CHECKS, true);
  const sayOnce = (text: string) => async () => await session.set(ASKED_FOR_CHECKS, true) ? text : undefined;
  const elsewhere = root === session.root() ? undefined : root;
  if (checkStatus === LATE) {
    if (isSpent) throw new BelayError(`The source in ${root} could not be read in time.`);
    return { progress: [], words: sayOnce(askForChecksUnread(context.belay, elsewhere)) };
  }
  if (!missingEvidence(checkStatus).length) return undefined;
  return { progress: [checkStatus.source], isSpent, words: sayOnce(askForChecks(context.belay, elsewhere)) };
}

/** With no work open, the latest edit says which tree the turn changed. */
async function treeOfEdits({ cwd }: Event<"stop">, { session }: HookContext): Promise<string> {
  const edited = treeOfWork(session.work()) ? undefined : treeEdits(session).at(-1)?.tree;
  const isElsewhere = edited && edited !== session.root() && statOf(edited);
  return isElsewhere ? edited : await workingTree(session, cwd);
}
