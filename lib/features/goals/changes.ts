/** The changes of a goal. The agent can add to what a goal demands; only the user can take away. */
import { BelayError } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import type { ChangeFacts } from "../../model/change.ts";
import { sentenceNaming } from "../../model/done.ts";
import { criteriaOf, type Criterion, type Goal, isOpenGoal, type Step } from "../../model/goal.ts";
import { forgetContext } from "../../model/moves.ts";
import { addHistory, type Work } from "../../model/work.ts";

const ITEM_LIMIT = 200;

export function openGoalOf({ goal }: Work): Goal {
  if (goal && isOpenGoal(goal)) return goal;
  throw new BelayError("No goal is open.");
}

export function startGoal(work: Work, facts: Pick<Goal, "id" | "objective" | "root" | "start">): Goal {
  if (work.goal && isOpenGoal(work.goal)) {
    throw new BelayError(
      `The goal ${
        quoted(work.goal.objective)
      } is still open. Finish it, or ask the user to type \`belay remove goal\`.`,
    );
  }
  work.goal = { ...facts, status: "active", steps: [], ...inheritedFrom(work.goal) };
  work.paused = work.handedTo = undefined;
  addHistory(work, "agent", `Started the goal ${quoted(facts.objective)}`);
  return work.goal;
}

/** What a goal takes over from one that was reset. Otherwise starting again would weaken a goal without the user. */
function inheritedFrom(earlier: Goal | undefined): Pick<Goal, "startedAt" | "notes" | "criteria" | "carried"> {
  if (earlier?.status !== "abandoned") return { startedAt: Date.now(), notes: [], criteria: [] };
  const undone = earlier.steps.filter(({ status }) => status !== "done").map(({ text }) => text);
  const reset = `The agent reset the earlier goal ${quoted(earlier.objective)}`;
  const [note = `${reset}.`] = sentenceNaming(`${reset}, with these steps undone`, undone);
  const { startedAt, carried } = earlier;
  return { startedAt, notes: [...earlier.notes, note].slice(-10), criteria: criteriaOf(earlier), carried };
}

function nextId(items: { id: number }[], kind: string): number {
  if (items.length >= ITEM_LIMIT) throw new BelayError(`A goal can have ${ITEM_LIMIT} ${kind} at most.`);
  return (items.at(-1)?.id ?? 0) + 1;
}

export function addStep(work: Work, text: string): Step {
  const { steps } = openGoalOf(work);
  const step: Step = { id: nextId(steps, "steps"), text, status: "open" };
  steps.push(step);
  addHistory(work, "agent", `Added step ${step.id}: ${quoted(text)}`);
  return step;
}

export function dropStep(work: Work, id: number, reason: string): Step {
  const step = openGoalOf(work).steps.find((step) => step.id === id);
  if (step?.status !== "open") throw new BelayError(`The goal has no open step ${id}.`);
  Object.assign(step, { status: "dropped", reason });
  addHistory(work, "agent", `Dropped step ${id}: ${quoted(reason)}`);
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

export function completeGoal(work: Work, notes: string[], { open, settled }: ChangeFacts): Goal {
  const goal = openGoalOf(work);
  const outcome = open.length ? "qualified" : "verified";
  const text = [`The goal is complete: ${outcome}.`, ...notes].join(" ");
  addHistory(work, "belay", text, { kind: "closed", outcome, open, settled });
  Object.assign(goal, { status: "complete", outcome, reason: undefined, endedAt: Date.now(), notes });
  goal.carried = { open, settled };
  work.shownFindings = undefined;
  forgetContext(work);
  return goal;
}
