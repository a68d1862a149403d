/** The status of the cycle and the goal together: the answer of `status`, and the end of each command that moves them. */
import { BelayError } from "../base/errors.ts";
import { bullets, lines, printable } from "../base/text.ts";
import { type CycleStatus, cycleStatus, renderStatus } from "../features/cycle/status.ts";
import { goalStatus, type GoalView, renderGoal } from "../features/goals/status.ts";
import { HARNESSES } from "../harness/harness.ts";
import { hasOpenWork } from "../model/work.ts";
import { unsettledChildren } from "../session/children.ts";
import { treeOfCommand } from "../session/command_tree.ts";
import { remedyFor, type Session } from "../session/session.ts";
import { isRepositoryOff } from "../session/switch.ts";
import { loadSettings } from "../settings/load.ts";
import type { CommandContext } from "./command.ts";

export interface SessionStatus extends CycleStatus {
  session: string;
  goal: GoalView | null;
  off: boolean;
}

/** What is said in place of a status that cannot be known. It is never "idle". */
export function unknownStatus(context: CommandContext, session: string | null, error: BelayError) {
  const [problem, next] = [printable(error.message), context.hint(remedyFor(error))];
  const nothing = { phase: null, plan: null, tree: null, goal: null, outcome: null, notes: [] };
  return { text: `${problem}\nNext: ${next}`, json: { session, ...nothing, missing: [problem], next, error: problem } };
}

/** `lead` is what the command did. `refusedFor` is what a gate further ahead wants, if that refused it. */
export async function reportStatus(
  context: CommandContext,
  session: Session,
  lead?: string,
  refusedFor: string[] = [],
): Promise<{ text: string; json: SessionStatus | ReturnType<typeof unknownStatus>["json"] }> {
  try {
    const { text, json } = await statusOf(context, session, refusedFor);
    return { text: lines(lead, text), json };
  } catch (error) {
    // What the command did is done, and must not look as if it had failed.
    if (!lead || !(error instanceof BelayError)) throw error;
    const { text, json } = unknownStatus(context, session.id, error);
    return { text: lines(lead, text), json };
  }
}

async function statusOf(
  context: CommandContext,
  session: Session,
  refusedFor: string[],
): Promise<{ text: string; json: SessionStatus }> {
  const harness = HARNESSES[session.record.harness];
  const work = session.work();
  const reader = { session, caller: "cli" } as const;
  const root = hasOpenWork(work) ? await treeOfCommand(session, context.cwd) : undefined;
  const status = await cycleStatus(reader, harness, context.belay, root);
  if (refusedFor.length) status.missing = refusedFor;
  const openGoal = root ? await goalStatus(reader, root) : undefined;
  const goal = openGoal?.view ?? null;
  if (status.next === "goal done" && openGoal?.beforeDone) status.next = openGoal.beforeDone;
  const off = session.record.off || isRepositoryOff(session.record.launchFolder, context.env);
  const warnings = [
    ...(off ? ["Belay's hooks are switched off here."] : []),
    ...(work.cycle ? [] : loadSettings(session.root(), context.env).problems),
    ...unsettledChildren(session, work).map(({ id }) => `Subagent ${id} was released without its evidence.`),
  ];
  const next = context.hint(status.next);
  const between = lines(goal && renderGoal(goal), bullets(warnings));
  return {
    text: renderStatus(status, next, between),
    json: { session: session.id, ...status, next, goal, off, notes: [...status.notes, ...warnings] },
  };
}
