/** The status of the cycle and the goal together: the answer of `status`, and the end of each command that moves them. */
import { BelayError } from "../base/errors.ts";
import { bullets, lines, printable, quoted } from "../base/text.ts";
import { type CycleStatus, cycleStatus, renderStatus, renderWants } from "../features/cycle/status.ts";
import { goalStatus, type GoalView, renderGoal } from "../features/goals/status.ts";
import { hasOpenWork } from "../model/work.ts";
import { unsettledChildren } from "../session/children.ts";
import { treeOfCommand } from "../session/command_tree.ts";
import { remedyFor, type Session } from "../session/session.ts";
import { isRepositoryOff } from "../session/switch.ts";
import { loadSettings } from "../settings/load.ts";
import type { CommandContext } from "./command.ts";

export interface SessionStatus extends Omit<CycleStatus, "next"> {
  /** The next command, and the sentence that says what must come before it. */
  next: string;
  action: string;
  session: string;
  goal: GoalView | null;
  off: boolean;
}

/** What is said in place of a status that cannot be known. It is never "idle". */
export function unknownStatus(context: CommandContext, session: string | null, error: BelayError) {
  const [problem, next] = [printable(error.message), context.hint(remedyFor(error))];
  const nothing = { phase: null, plan: null, tree: null, goal: null, outcome: null, findings: [], notes: [] };
  return { text: `${problem}\nNext: ${next}`, json: { session, ...nothing, missing: [problem], next, error: problem } };
}

interface StatusReport {
  text: string;
  json: SessionStatus | ReturnType<typeof unknownStatus>["json"];
}

/** The whole status. `refusedFor` replaces what the present gate wants. */
export async function reportStatus(
  context: CommandContext,
  session: Session,
  refusedFor?: string[],
): Promise<StatusReport> {
  const { status, warnings, json } = await statusOf(context, session, refusedFor);
  const between = lines(json.goal && renderGoal(json.goal), bullets(warnings));
  return { text: renderStatus(status, between), json };
}

/**
 * What a command did (`lead`), why it was refused if it was, and what comes next. The hooks explain each phase and
 * `status` shows the rest, so only the JSON is whole.
 */
export async function reportStep(
  context: CommandContext,
  session: Session,
  lead: string,
  { refusedFor, hasClosed }: { refusedFor?: string[]; hasClosed?: boolean } = {},
): Promise<StatusReport> {
  try {
    const { status, warnings, json } = await statusOf(context, session, refusedFor);
    const text = lines(
      lead,
      refusedFor && status.tree && `Working tree: ${quoted(status.tree, 400)}`,
      refusedFor && renderWants(status),
      bullets(warnings),
      `Next: ${hasClosed && !json.goal ? "tell the user." : status.next.text}`,
    );
    return { text, json };
  } catch (error) {
    // What the command did is done, and must not look as if it had failed.
    if (!(error instanceof BelayError)) throw error;
    const { text, json } = unknownStatus(context, session.id, error);
    return { text: lines(lead, text), json };
  }
}

async function statusOf(
  context: CommandContext,
  session: Session,
  refusedFor?: string[],
): Promise<{ status: CycleStatus; warnings: string[]; json: SessionStatus }> {
  const work = session.work();
  const reader = { session, caller: "cli" } as const;
  const root = hasOpenWork(work) ? await treeOfCommand(session, context.cwd) : undefined;
  const status = await cycleStatus(reader, context.hint, root);
  if (refusedFor) status.missing = refusedFor;
  const openGoal = root ? await goalStatus(reader, root, context.hint) : undefined;
  const goal = openGoal?.view ?? null;
  if (!work.cycle && (work.goal?.endedAt ?? 0) > (work.closed?.at ?? 0)) {
    status.outcome = work.goal?.outcome ?? status.outcome;
    status.findings = work.goal?.carried?.open ?? [];
  }
  if (!work.cycle && openGoal) status.findings = openGoal.findings;
  if (status.next.command === context.hint("goal done") && openGoal?.beforeDone) status.next = openGoal.beforeDone;
  const off = session.record.off || isRepositoryOff(session.record.launchFolder, context.env);
  const warnings = [
    ...(off ? ["Belay's hooks are switched off here."] : []),
    ...(work.cycle ? [] : loadSettings(session.root(), context.env).problems),
    ...unsettledChildren(session, work).map(({ id }) => `Subagent ${id} was released without its evidence.`),
  ];
  const { command: next, text: action } = status.next;
  const notes = [...status.notes, ...warnings];
  return { status, warnings, json: { session: session.id, ...status, next, action, goal, off, notes } };
}
