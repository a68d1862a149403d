import { bullets, lines, listed, quoted } from "../../base/text.ts";
import type { Goal, Step } from "../../model/goal.ts";
import { block, type Finding, haltAndReport } from "../../runtime/finding.ts";

export function goalSummary({ objective, outcome, notes }: Goal): string {
  const meaning = outcome === "qualified"
    ? "is complete, but qualified: findings are open, so it is not verified"
    : "is complete and verified";
  return lines(`The goal ${quoted(objective, 120)} ${meaning}.`, notes.length > 0 && bullets(notes));
}

export function mayStall(harness: string, belay: string): string {
  return `Unless its prompts are off, ${harness} will ask before each command that runs the checks, and this goal will ` +
    `stall while nobody answers. Tell the user now that \`${belay} permit\`, in a terminal of their own, prevents that.`;
}

export function goalGoesOn(goal: Goal, unmet: string | undefined, between: string | undefined, belay: string): string {
  return lines(
    `Belay: the goal ${quoted(goal.objective, 120)} is not complete.`,
    unmet,
    between && `If nothing more can be done, run \`${belay} goal blocked "<why>"\`. Otherwise ${between}.`,
  );
}

export function betweenCycles(step: Step | undefined, isEmpty: boolean, belay: string): string {
  if (step) return `begin step ${step.id} (${quoted(step.text, 120)}): run \`${belay} start\``;
  return isEmpty ? `give it a first step: run \`${belay} goal step "<what>"\`` : `run \`${belay} goal done\``;
}

export function completionRefused(reasons: string[], next: string, belay: string): Finding {
  return block({
    rule: "goal-completion",
    evidence: { state: "the goal, its cycle and their receipts" },
    happened: `The goal is not complete:\n${bullets(reasons)}`,
    why: "A goal is complete only when Belay has seen its work pass on the present source.",
    report: ["The goal is still open, and what it lacks."],
    next:
      `If it cannot be finished, declare it blocked. Otherwise deal with the reasons above, then run \`${belay} ${next}\`.`,
    summary: `Belay refused to complete the goal. ${reasons[0]}`,
  });
}

export function budgetFinding(budget: number, limit: number | undefined): Finding {
  const finding = {
    rule: "goal-budget",
    evidence: { state: `token_budget = ${budget}` },
    happened: `The goal would get a budget of ${budget} tokens${limit ? `, above the user's limit of ${limit}` : ""}.`,
    why: "A goal ends when its budget is spent, so only the user chooses one.",
    report: [`You wanted a budget of ${budget} tokens, and why.`] as [string],
  };
  return limit === undefined
    ? haltAndReport({
      ...finding,
      next: "Unless the user asked for this budget, create the goal without one.",
      summary: `Belay held a goal with a budget of ${budget} tokens: it would end when that is spent.`,
    })
    : block({
      ...finding,
      next: `Create the goal with a budget of ${limit} at most.`,
      summary: `Belay refused a goal budget of ${budget} tokens; the limit is ${limit}.`,
    });
}

export function questionRefused(tool: string, belay: string): Finding {
  return block({
    rule: "goal-question",
    evidence: { tool },
    happened: "This question would stop all work until the user answers, and a goal is active.",
    why: "Under a goal the user may be away.",
    report: ["At the end, each assumption that you made."],
    next: `If you cannot go on without the answer, run \`${belay} goal blocked "<why>"\`. ` +
      `Otherwise choose sensibly, run \`${belay} interview assume "<what you assume>"\` and go on.`,
    summary: "Belay refused a question to you: under a goal, the agent records an assumption and goes on.",
  });
}

export function reminder(jobs: string[], underGoal: boolean, belay: string): string {
  return lines(
    "The conversation was compacted. Keep in mind:",
    bullets([
      jobs.length
        ? `Background jobs still run: ${listed(jobs)}. \`${belay} bg list\` shows them.`
        : "No background job runs.",
      underGoal
        ? `A goal is active: go on until it is complete or blocked. \`${belay} status\` names the next command.`
        : "No goal loop is active.",
      "Keep changes that depend on each other as a stack of small branches.",
      "To ask without blocking, state the question and what you assume meanwhile, and go on.",
    ]),
  );
}
