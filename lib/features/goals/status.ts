import { lines, quoted } from "../../base/text.ts";
import type { EvidenceReader } from "../../evidence/evidence.ts";
import { beforeCompletion, type GoalFacts, isMet } from "../../model/completion.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { criteriaOf, type Goal, isOpenGoal, type Step } from "../../model/goal.ts";
import { after, type Hint, type NextAction, nextForChange, runNext } from "../../model/next_action.ts";
import { gatherGoalFacts } from "./facts.ts";

/** A goal as `status --json` gives it. */
export interface GoalView {
  objective: string;
  status: Goal["status"];
  reason: string | null;
  steps: Step[];
  criteria: { id: string; text: string; run: string | null; met: boolean }[];
}

export interface GoalStatus {
  view: GoalView;
  findings: WorkFinding[];
  /** What must come before `goal done`. */
  beforeDone?: NextAction;
}

/** How the open goal, if there is one, stands in the tree at `root`. */
export async function goalStatus(reader: EvidenceReader, root: string, hint: Hint): Promise<GoalStatus | undefined> {
  const { goal } = reader.session.work();
  if (!goal || !isOpenGoal(goal)) return undefined;
  const facts = await gatherGoalFacts(reader, { ...goal, root });
  return { view: viewGoal(facts), findings: facts.change.open, beforeDone: nextBeforeDone(facts, hint) };
}

function nextBeforeDone(facts: GoalFacts, hint: Hint): NextAction | undefined {
  const first = beforeCompletion(facts);
  if (first) return runNext(hint(first));
  const done = hint("goal done");
  if (facts.checkStatus.obstacles.length) return after("mend the checks", done);
  const failing = criteriaOf(facts.goal).find((criterion) => criterion.seenToFail && !isMet(criterion, facts));
  if (failing) return after(`make sure that criterion c${failing.id} passes`, done);
  if (facts.visualGate && facts.unseen.length) return after("look at the pages", done);
  return nextForChange(facts.checkStatus, facts.change, "goal done", hint);
}

function viewGoal(facts: GoalFacts): GoalView {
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
