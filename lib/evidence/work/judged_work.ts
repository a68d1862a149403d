import type { Cycle } from "../../model/cycle.ts";
import type { WorkKind } from "../../model/findings.ts";
import { criteriaOf, type Goal, isOpenGoal } from "../../model/goal.ts";
import type { StartingPoint } from "../../model/starting_point.ts";
import type { Work } from "../../model/work.ts";

/** A cycle, or a goal between its cycles, as far as judging its change goes. */
export interface JudgedWork {
  id: string;
  /** The task or objective, in the agent's words. */
  title: string;
  isGoal: boolean;
  root: string;
  kind: WorkKind;
  startedAt: number;
  start?: StartingPoint;
  needsReview: boolean;
  carried?: Goal["carried"];
  /** The criteria that were seen to fail, with the source on which each has passed since. */
  turnedGreen?: { command: string; source: string }[];
}

export function judgedCycle({ id, task, root, kind, startedAt, start, needsReview = false }: Cycle): JudgedWork {
  return { id, title: task, isGoal: false, root, kind, startedAt, start, needsReview };
}

export function judgedGoal(goal: Goal): JudgedWork {
  const { id, objective: title, root, startedAt = 0, start, carried } = goal;
  const turnedGreen = criteriaOf(goal).flatMap(({ run, seenToFail, passedOn }) =>
    run && seenToFail && passedOn ? [{ command: run, source: passedOn }] : []
  );
  return { id, title, isGoal: true, root, kind: "feature", startedAt, start, needsReview: false, carried, turnedGreen };
}

/** The open cycle, else the open goal. */
export function judgedWorkOf({ cycle, goal }: Work): JudgedWork | undefined {
  if (cycle) return judgedCycle(cycle);
  return goal && isOpenGoal(goal) ? judgedGoal(goal) : undefined;
}
