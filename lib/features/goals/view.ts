import { lines, quoted } from "../../base/text.ts";
import { type GoalFacts, isMet } from "../../model/completion.ts";
import { criteriaOf, type Goal, type Step } from "../../model/goal.ts";

/** A goal as `status --json` gives it. */
export interface GoalView {
  objective: string;
  status: Goal["status"];
  reason: string | null;
  steps: Step[];
  criteria: { id: string; text: string; run: string | null; met: boolean }[];
}

export function viewGoal(facts: GoalFacts): GoalView {
  const { objective, status, reason = null, steps } = facts.goal;
  const criteria = criteriaOf(facts.goal).map((criterion) => ({
    id: `c${criterion.id}`,
    text: criterion.text,
    run: criterion.run ?? null,
    met: isMet(criterion, facts),
  }));
  return { objective, status, reason, steps, criteria };
}

const BOXES = { open: "[ ]", done: "[x]", dropped: "[-]" };

export function renderGoal({ objective, status, reason, steps, criteria }: GoalView): string {
  return lines(
    `Goal: ${quoted(objective)}${status === "blocked" ? `, blocked: ${quoted(reason ?? "")}` : ""}`,
    ...steps.map(({ id, text, status, reason }) =>
      `  ${BOXES[status]} step ${id}: ${quoted(text)}${reason ? `, dropped: ${quoted(reason)}` : ""}`
    ),
    ...criteria.map(({ id, text, run, met }) =>
      `  ${met ? BOXES.done : BOXES.open} ${id}: ${quoted(text)}, ${run ? `by ${quoted(run)}` : "by the user's word"}`
    ),
  );
}
