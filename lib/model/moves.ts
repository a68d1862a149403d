/** The changes of a cycle, and those of a goal that a cycle can cause. Each writes its own history, so that the two are stored together. */
import { quoted } from "../base/text.ts";
import type { ChangeFacts } from "./change.ts";
import { type ClosedCycle, type Cycle, isPlanning, type Outcome, type Phase, PHASES } from "./cycle.ts";
import { type Goal, isOpenGoal, type Step } from "./goal.ts";
import type { Mover } from "./history.ts";
import { addHistory, type Work } from "./work.ts";

export function nextStep({ goal }: Work): Step | undefined {
  return isOpenGoal(goal) ? goal?.steps.find(({ status }) => status === "open") : undefined;
}

export function openCycle(
  work: Work,
  facts: Pick<Cycle, "id" | "task" | "kind" | "needsReview" | "phase" | "root" | "base" | "commit" | "start">,
  by: Mover,
): Cycle {
  work.cycle = { ...facts, startedAt: Date.now(), moves: 0, overridden: [], step: nextStep(work)?.id };
  work.paused = work.handedTo = work.shownFindings = undefined;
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
  cycle.hasBuilt ||= !isPlanning(cycle.phase) || !isPlanning(to);
  cycle.phase = to;
  cycle.moves++;
  work.paused = undefined;
}

export function closeCycle(
  work: Work,
  cycle: Cycle,
  outcome: Outcome,
  by: Mover,
  notes: string[] = [],
  { open, settled }: Pick<ChangeFacts, "open" | "settled"> = { open: [], settled: [] },
): ClosedCycle {
  const text = [`${cycle.phase} → idle: ${outcome}.`, ...notes].join(" ");
  addHistory(work, by, text, { kind: "closed", outcome, open, settled });
  if (outcome === "verified" || outcome === "qualified") creditGoal(work, cycle, { open, settled });
  work.cycle = work.paused = work.shownFindings = undefined;
  if (!isOpenGoal(work.goal)) forgetContext(work);
  const { id, task, kind } = cycle;
  const start = outcome === "abandoned" ? cycle.start : undefined;
  work.closed = { id, task, kind, outcome, findings: open, start, at: Date.now(), notes };
  return work.closed;
}

/** Closes the goal's step, and hands the goal the cycle's findings. Old failures are judged afresh when it ends. */
function creditGoal(work: Work, cycle: Cycle, { open, settled }: Pick<ChangeFacts, "open" | "settled">): void {
  const { goal } = work;
  if (!goal || !isOpenGoal(goal)) return;
  goal.carried = {
    open: [...goal.carried?.open ?? [], ...open.filter(({ kind }) => kind !== "failing")],
    settled: [...goal.carried?.settled ?? [], ...settled],
  };
  const step = nextStep(work);
  if (!step || step.id !== (cycle.step ?? step.id)) return;
  step.status = "done";
  step.cycle = cycle.id;
  addHistory(work, "belay", `Step ${step.id} of the goal is done.`);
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
