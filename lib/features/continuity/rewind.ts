/** What a restore does to the workflow. It brings back the place and the plan; what was proved or decided stays. */
import type { Shadow } from "../../tree/shadow.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import type { Cycle } from "../../model/cycle.ts";
import { type Goal, isOpenGoal } from "../../model/goal.ts";
import { moveCycle } from "../../model/moves.ts";
import { addHistory, type Work } from "../../model/work.ts";
import { Session } from "../../session/session.ts";
import { planName } from "../../state/names.ts";
import { savedFile, savedWork } from "./revive.ts";
import { writeStored } from "./work_files.ts";

/** Sets the session's cycle, plan and goal steps back to a checkpoint. Gives the cycle, if that was among them. */
export async function rewindWork(shadow: Shadow, checkpoint: Checkpoint, session: Session): Promise<Cycle | undefined> {
  const present = session.workDocument.read();
  if (!present) return;
  const formerOwners = present.formerOwners.toReversed().flatMap((id) => Session.open(id, session.env) ?? []);
  for (const owner of [session, ...formerOwners]) {
    const then = await savedWork(shadow, checkpoint, owner);
    if (!then?.cycle && !isOpenGoal(then?.goal)) continue;
    const plan = then?.cycle && await savedFile(shadow, checkpoint, owner, planName(then.cycle.id));
    return await session.updateWork((work) => {
      const before = JSON.stringify(work);
      const cycle = then?.cycle && rewindCycle(work, then.cycle);
      if (cycle && plan) writeStored(session.project, planName(cycle.id), plan);
      if (work.goal && then?.goal) rewindSteps(work.goal, then.goal);
      if (JSON.stringify(work) !== before) addHistory(work, "belay", `Restored checkpoint ${checkpoint.id}.`);
      return cycle;
    });
  }
}

/** A restore never closes a cycle, replaces one by another, or takes one from the session that it was handed to. */
function rewindCycle(work: Work, then: Cycle): Cycle | undefined {
  if (!work.cycle && work.closed?.id === then.id) {
    // The outcome spoke of files that are no longer there, so the cycle has its gates to pass again.
    work.cycle = { ...then, moves: then.moves + 1 };
    if (["verified", "qualified"].includes(work.closed.outcome)) work.closed = undefined;
  }
  const { cycle } = work;
  if (cycle?.id !== then.id) return;
  // This can be a move forward, when a restore is undone. The later gates ask for the reviewer's verdict again.
  if (cycle.phase !== then.phase) moveCycle(work, cycle, then.phase, "belay");
  cycle.overridden = [...new Set([...cycle.overridden, ...then.overridden])];
  return cycle;
}

/** A step that was finished since is open again, as its work is undone. No step is ever finished by a restore. */
function rewindSteps(goal: Goal, then: Goal): void {
  if (goal.id !== then.id || !isOpenGoal(goal)) return;
  for (const step of goal.steps) {
    if (step.status !== "done" || then.steps.find(({ id }) => id === step.id)?.status === "done") continue;
    step.status = "open";
    goal.start = then.start;
    goal.carried = then.carried;
  }
}
