/** The changes of a cycle, and those of a goal that a cycle can cause. Each writes its own history, so that the two are stored together. */
import { quoted } from "../base/text.ts";
import { type ClosedCycle, type Cycle, type Outcome, type Phase, PHASES } from "./cycle.ts";
import { type Goal, isOpenGoal, type Step } from "./goal.ts";
import { addHistory, type Mover, type Work } from "./work.ts";

export function nextStep({ goal }: Work): Step | undefined {
  return isOpenGoal(goal) ? goal?.steps.find(({ status }) => status === "open") : undefined;
}

export function openCycle(
  work: Work,
  facts: Pick<Cycle, "id" | "task" | "phase" | "root" | "base" | "commit">,
  by: Mover,
): Cycle {
  work.cycle = { ...facts, startedAt: Date.now(), moves: 0, overridden: [], step: nextStep(work)?.id };
  work.paused = work.handedTo = undefined;
  addHistory(work, by, `Opened a cycle in ${facts.phase}: ${quoted(facts.task)}`);
  return work.cycle;
}

/** Makes `root` the tree that the open cycle and goal are about. */
export function moveWork(work: Work, root: string): void {
  const { cycle, goal } = work;
  if (cycle) {
    cycle.origin ??= cycle.root;
    cycle.root = root;
  }
  if (goal && isOpenGoal(goal)) goal.root = root;
  addHistory(work, "belay", `The work followed the session to ${quoted(root, 400)}`);
}

/** `overridden` names the gates that the user's word passed. A gate that lies ahead again must be passed again. */
export function moveCycle(work: Work, cycle: Cycle, to: Phase, by: Mover, overridden: Phase[] = []): void {
  addHistory(work, by, `${cycle.phase} → ${to}${overridden.length ? ` (overridden: ${overridden.join(", ")})` : ""}`);
  cycle.overridden = [...cycle.overridden, ...overridden].filter((gate) => PHASES.indexOf(gate) < PHASES.indexOf(to));
  cycle.phase = to;
  cycle.moves++;
  work.paused = undefined;
}

export function closeCycle(work: Work, cycle: Cycle, outcome: Outcome, by: Mover, notes: string[] = []): ClosedCycle {
  addHistory(work, by, [`${cycle.phase} → idle: ${outcome}.`, ...notes].join(" "));
  const step = nextStep(work);
  if (outcome === "verified" && step && step.id === (cycle.step ?? step.id)) {
    step.status = "done";
    addHistory(work, "belay", `Step ${step.id} of the goal is done.`);
  }
  work.cycle = work.paused = undefined;
  if (!isOpenGoal(work.goal)) forgetContext(work);
  work.closed = { id: cycle.id, task: cycle.task, outcome, at: Date.now(), notes };
  return work.closed;
}

export function resumeGoal(work: Work, goal: Goal): void {
  goal.status = "active";
  goal.reason = undefined;
  work.paused = undefined;
  addHistory(work, "agent", "Took the goal up again");
}

/** With nothing open, the interview and the former owners of the last work do not carry over to the next. */
export function forgetContext(work: Work): void {
  work.ledger = [];
  work.formerOwners = [];
}
