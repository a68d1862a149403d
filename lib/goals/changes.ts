/** The changes of a goal. The agent can add to what a goal demands; only the user can take away. */
import { randomId } from "../base/digest.ts";
import { BelayError } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { criteriaOf } from "../model/completion.ts";
import { type Criterion, type Goal, isOpenGoal, type Step } from "../model/goal.ts";
import { forgetContext } from "../model/moves.ts";
import { addHistory, type Mover, type Work } from "../model/work.ts";

const ITEM_LIMIT = 200;

export function openGoalOf({ goal }: Work): Goal {
  if (goal && isOpenGoal(goal)) return goal;
  throw new BelayError('No goal is open. `belay goal start "<objective>"` opens one.');
}

export function startGoal(work: Work, objective: string, root: string, by: Mover): Goal {
  if (work.goal && isOpenGoal(work.goal)) {
    throw new BelayError(
      `The goal ${
        quoted(work.goal.objective)
      } is still open. Finish it, or ask the user to type \`belay remove goal\`.`,
    );
  }
  // Otherwise a reset and a new start would remove criteria without the user.
  const inherited = work.goal?.status === "abandoned" ? criteriaOf(work.goal) : [];
  work.goal = { id: randomId(), objective, root, status: "active", notes: [], steps: [], criteria: inherited };
  work.paused = work.handedTo = undefined;
  addHistory(work, by, `Started the goal ${quoted(objective)}`);
  return work.goal;
}

function nextId(items: { id: number }[], kind: string): number {
  if (items.length >= ITEM_LIMIT) throw new BelayError(`A goal can have ${ITEM_LIMIT} ${kind} at most.`);
  return (items.at(-1)?.id ?? 0) + 1;
}

export function addStep(work: Work, text: string, by: Mover): Step {
  const { steps } = openGoalOf(work);
  const step: Step = { id: nextId(steps, "steps"), text, status: "open" };
  steps.push(step);
  addHistory(work, by, `Added step ${step.id}: ${quoted(text)}`);
  return step;
}

export function dropStep(work: Work, id: number, reason: string, by: Mover): Step {
  const step = openGoalOf(work).steps.find((step) => step.id === id);
  if (step?.status !== "open") throw new BelayError(`The goal has no open step ${id}.`);
  Object.assign(step, { status: "dropped", reason });
  addHistory(work, by, `Dropped step ${id}: ${quoted(reason)}`);
  return step;
}

export function addCriterion(work: Work, text: string, run: string | undefined): Criterion {
  const { criteria } = openGoalOf(work);
  const criterion: Criterion = {
    id: nextId(criteria, "criteria"),
    text,
    run,
    addedBy: "agent",
    seenToFail: false,
    removed: false,
  };
  criteria.push(criterion);
  addHistory(work, "agent", `Added criterion c${criterion.id}: ${quoted(text)}`);
  return criterion;
}

export function findCriterion(goal: Goal, id: number): Criterion {
  const criterion = criteriaOf(goal).find((criterion) => criterion.id === id);
  if (!criterion) throw new BelayError(`The goal has no criterion c${id}.`);
  return criterion;
}

export function removeCriterion(work: Work, id: number): Criterion {
  const criterion = findCriterion(openGoalOf(work), id);
  criterion.removed = true;
  addHistory(work, "user", `Removed criterion c${id}: ${quoted(criterion.text)}`);
  return criterion;
}

export function removeGoal(work: Work): void {
  addHistory(work, "user", `Removed the goal ${quoted(work.goal?.objective ?? "")}`);
  work.goal = undefined;
  if (!work.cycle) forgetContext(work);
}

/** Also pauses, so that Stop lets the agent tell the user. */
export function blockGoal(work: Work, reason: string): void {
  if (work.goal && isOpenGoal(work.goal)) Object.assign(work.goal, { status: "blocked", reason });
  work.paused = reason;
  addHistory(work, "agent", `Declared the goal blocked: ${quoted(reason)}`);
}

export function resumeGoal(work: Work): void {
  Object.assign(openGoalOf(work), { status: "active", reason: undefined });
  work.paused = undefined;
  addHistory(work, "agent", "Took the goal up again");
}

export function completeGoal(work: Work, notes: string[]): Goal {
  const goal = Object.assign(openGoalOf(work), { status: "complete", reason: undefined, endedAt: Date.now(), notes });
  addHistory(work, "belay", ["The goal is complete.", ...notes].join(" "));
  forgetContext(work);
  return goal;
}
