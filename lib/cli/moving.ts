/** What `start`, `next`, `plan --next` and `orchestrate` share. */
import { BelayError, UsageError } from "../base/errors.ts";
import { lines } from "../base/text.ts";
import { keepAddedChecks, resolveChecks } from "../evidence/resolve.ts";
import { treeOf } from "../evidence/standing.ts";
import { resumeGoal } from "../features/goals/changes.ts";
import type { Cycle } from "../model/cycle.ts";
import { following, NO_CHECKS, type Target } from "../model/gates.ts";
import { nextStep } from "../model/moves.ts";
import type { Session } from "../session/session.ts";
import { followSession } from "../session/working_tree.ts";
import { moveThroughGates } from "../features/cycle/move.ts";
import { startCycle, unusedApprovedPlan } from "../features/cycle/open.ts";
import { outcomeText } from "../features/cycle/wording.ts";
import type { CommandContext, Result } from "./command.ts";
import { folderOfCommand, refuseIfTreeIsInDoubt } from "./place.ts";
import { rootSession, runPinnedChecks } from "./running.ts";
import { reportStanding } from "./standing.ts";

export function openCycleOf(context: CommandContext, session: Session): Cycle {
  const { cycle, handedTo } = session.work();
  if (cycle) return cycle;
  const why = handedTo ? "Another session has taken this one's work over" : "No cycle is open";
  throw new BelayError(`${why}. Open one with: ${context.hint('start "<task>"')}`);
}

export async function start(context: CommandContext, words: string[], phase: "interview" | "plan"): Promise<Result> {
  const session = rootSession(context);
  const task = words.join(" ").trim() || nextStep(session.work())?.text;
  if (!task) throw new UsageError(`Name the task: ${context.hint('start "<task>"')}`);
  const cwd = folderOfCommand(context, session);
  const { root } = await startCycle({ session, caller: "cli" }, { task, phase, cwd, by: "agent" });
  const work = session.work();
  if (work.goal?.status === "blocked" && task === nextStep(work)?.text) await session.updateWork(resumeGoal);
  const resolved = await resolveChecks(root, context.env, session);
  await keepAddedChecks(session, resolved);
  const warnings = resolved.checks.length ? resolved.obstacles : [...resolved.obstacles, NO_CHECKS];
  const lead = lines(
    "Opened a cycle.",
    unusedApprovedPlan(session) &&
      "Its plan is the one that the user approved in plan mode. If that was for another task, replace it.",
    ...warnings.map((text) => `Warning: ${text} Until then, done is refused.`),
  );
  const { text, json } = await reportStanding(context, session, lead);
  return { text, json: { ...json, warnings } };
}

/** With no target, to the phase that follows. */
export async function move(context: CommandContext, target?: Target): Promise<Result> {
  const session = rootSession(context);
  openCycleOf(context, session);
  await followSession(session, folderOfCommand(context, session));
  const cycle = openCycleOf(context, session);
  const to = target ?? following(cycle.phase, (await resolveChecks(cycle.root, context.env, session)).audit);
  if (to === cycle.phase) return await reportStanding(context, session, `The cycle is in ${to} already.`);
  if (to === "done") await refuseIfTreeIsInDoubt(context, session, "next");
  const runChecks = async () => void await runPinnedChecks(context, treeOf(session, cycle.root, "cli"), "wanting");
  const { missing, closed } = await moveThroughGates({ session, caller: "cli" }, cycle, to, runChecks);
  const lead = missing.length
    ? `Refused: ${cycle.phase} → ${to}.`
    : closed
    ? outcomeText(closed)
    : `Moved: ${cycle.phase} → ${to}.`;
  const { text, json } = await reportStanding(context, session, lead, missing);
  return { ok: !missing.length, text, json: { ...json, notes: [...closed?.notes ?? [], ...json.notes] } };
}
