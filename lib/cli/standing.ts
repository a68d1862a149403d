/** Where a session stands: the answer of `status`, and the end of every command that moves it. */
import { bullets, lines } from "../base/text.ts";
import { gatherGoalFacts } from "../goals/facts.ts";
import { type GoalView, renderGoal, viewGoal } from "../goals/view.ts";
import { loadHarness } from "../harness/load.ts";
import { beforeCompletion } from "../model/completion.ts";
import { isOpenGoal } from "../model/goal.ts";
import { loadSettings } from "../model/settings/load.ts";
import { unsettledChildren } from "../session/children.ts";
import type { Session } from "../session/session.ts";
import { isRepositoryOff } from "../session/switch.ts";
import { type CycleStatus, cycleStatus, renderStatus } from "../workflow/status.ts";
import type { CommandContext } from "./command.ts";

export interface Standing extends CycleStatus {
  session: string;
  goal: GoalView | null;
  off: boolean;
}

/** `lead` is what the command did. `refusedFor` is what a gate further ahead wants, if that refused it. */
export async function reportStanding(
  context: CommandContext,
  session: Session,
  lead?: string,
  refusedFor: string[] = [],
): Promise<{ text: string; json: Standing }> {
  const harness = await loadHarness(session.record.harness);
  const status = await cycleStatus({ session, caller: "cli" }, harness, context.belay);
  if (refusedFor.length) status.missing = refusedFor;
  const work = session.work();
  const facts = work.goal && isOpenGoal(work.goal) ? await gatherGoalFacts(session, work.goal, "cli") : undefined;
  const goal = facts ? viewGoal(facts) : null;
  if (facts && status.next === "goal done") status.next = beforeCompletion(facts) ?? status.next;
  const off = session.record.off || isRepositoryOff(session.record.launchFolder, context.env);
  const warnings = [
    ...(off ? ["Belay's hooks are switched off here."] : []),
    ...(work.cycle ? [] : (await loadSettings(session.root(), context.env)).problems),
    ...unsettledChildren(session, work).map(({ id }) => `Subagent ${id} was released without its evidence.`),
  ];
  const next = context.hint(status.next);
  const between = lines(goal && renderGoal(goal), bullets(warnings));
  return {
    text: lines(lead, renderStatus(status, next, between)),
    json: { session: session.id, ...status, next, goal, off, notes: [...status.notes, ...warnings] },
  };
}
