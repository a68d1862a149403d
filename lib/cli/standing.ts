/** Where a session stands: the answer of `status`, and the end of every command that moves it. */
import { BelayError } from "../base/errors.ts";
import { bullets, lines, printable } from "../base/text.ts";
import { gatherGoalFacts } from "../features/goals/facts.ts";
import { type GoalView, renderGoal, viewGoal } from "../features/goals/view.ts";
import { HARNESSES } from "../harness/harness.ts";
import { beforeCompletion } from "../model/completion.ts";
import { isOpenGoal } from "../model/goal.ts";
import { loadSettings } from "../settings/load.ts";
import { hasOpenWork } from "../model/work.ts";
import { unsettledChildren } from "../session/children.ts";
import { remedyFor, type Session } from "../session/session.ts";
import { isRepositoryOff } from "../session/switch.ts";
import { type CycleStatus, cycleStatus, renderStatus } from "../features/cycle/status.ts";
import type { CommandContext } from "./command.ts";
import { treeOfCommand } from "./place.ts";

export interface Standing extends CycleStatus {
  session: string;
  goal: GoalView | null;
  off: boolean;
}

/** What is said in place of a standing that cannot be known. It is never "idle". */
export function unknownStanding(context: CommandContext, session: string | null, error: BelayError) {
  const [problem, next] = [printable(error.message), context.hint(remedyFor(error))];
  const nothing = { phase: null, plan: null, tree: null, goal: null, outcome: null, notes: [] };
  return { text: `${problem}\nNext: ${next}`, json: { session, ...nothing, missing: [problem], next, error: problem } };
}

/** `lead` is what the command did. `refusedFor` is what a gate further ahead wants, if that refused it. */
export async function reportStanding(
  context: CommandContext,
  session: Session,
  lead?: string,
  refusedFor: string[] = [],
): Promise<{ text: string; json: Standing | ReturnType<typeof unknownStanding>["json"] }> {
  try {
    const { text, json } = await standingOf(context, session, refusedFor);
    return { text: lines(lead, text), json };
  } catch (error) {
    // What the command did is done, and must not look as if it had failed.
    if (!lead || !(error instanceof BelayError)) throw error;
    const { text, json } = unknownStanding(context, session.id, error);
    return { text: lines(lead, text), json };
  }
}

async function standingOf(
  context: CommandContext,
  session: Session,
  refusedFor: string[],
): Promise<{ text: string; json: Standing }> {
  const harness = HARNESSES[session.record.harness];
  const work = session.work();
  const root = hasOpenWork(work) ? await treeOfCommand(context, session) : undefined;
  const status = await cycleStatus({ session, caller: "cli" }, harness, context.belay, root);
  if (refusedFor.length) status.missing = refusedFor;
  const openGoal = root && work.goal && isOpenGoal(work.goal) ? { ...work.goal, root } : undefined;
  const facts = openGoal && await gatherGoalFacts(session, openGoal, "cli");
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
    text: renderStatus(status, next, between),
    json: { session: session.id, ...status, next, goal, off, notes: [...status.notes, ...warnings] },
  };
}
