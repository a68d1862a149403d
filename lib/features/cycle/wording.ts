import { bullets, lines, quoted, withoutTags } from "../../base/text.ts";
import type { Harness } from "../../harness/harness.ts";
import { type ClosedCycle, type Cycle, isPlanning, type Phase } from "../../model/cycle.ts";
import type { WorkKind } from "../../model/findings.ts";

export interface GuidanceContext {
  belay: string;
  /** The plan file's path. */
  plan: string;
  harness: Harness;
}

const GUIDANCE: Record<Phase, (context: GuidanceContext, kind: WorkKind) => string> = {
  interview: ({ belay }) =>
    "Find out the goal, the constraints and the success criteria. Ask the user only what the code cannot tell you, " +
    'and edit no source. Answers to your question tool are recorded; head the questions "Goal", "Constraints" and ' +
    `"Success". \`${belay} interview\` shows the ledger, and how to record an answer from chat, an assumption or a ` +
    "contradiction.",
  plan: ({ belay, plan, harness }) =>
    "Read the code that matters, and edit no source yet. For a fix, first write a test that fails. Write a Markdown " +
    "plan with a list of concrete steps under `## Steps` and a list of checkable results under `## Acceptance`. " +
    "End a result with Run: and a command in backticks to have Belay check it. " +
    `If behaviour is to stay the same, say so with \`${belay} plan --kind refactor\`.` +
    (harness.opensIgnoredFiles ? ` You can also edit the plan in ${quoted(plan, 400)}.` : ""),
  audit: ({ belay, harness }) =>
    `Have the plan reviewed, and edit no source yet. Start ${harness.reviewer}, tell it to run \`${belay} review\`, ` +
    "and wait for it. After a FAIL, revise the plan and start a new reviewer.",
  build: ({ belay }, kind) =>
    "Carry out the plan. " +
    (kind === "refactor" ? "" : `Some test must fail without your change: write it first, if there is none. `) +
    "Belay compares the tests with how they were, so change what they assert only if the task calls for it. " +
    `If you need the user, run \`${belay} pause "<why>"\` and ask.`,
  check: () =>
    "Compare the change with the plan's Acceptance. Belay runs the project's checks itself; if one fails, fix the " +
    "cause. The work is not done until the cycle closes.",
};

export function guidance({ phase, task, kind }: Cycle, context: GuidanceContext): string {
  return `Phase: ${phase}, of ${quoted(task, 120)}. ${GUIDANCE[phase](context, kind)}`;
}

/** How a phase ends, for an agent that no `Next:` line has just told. */
export function wayOn(phase: Phase, belay: string): string {
  return {
    interview: `Then run \`${belay} next\`.`,
    plan: `Pass the plan on stdin to \`${belay} plan --next\`.`,
    audit: `After a PASS, run \`${belay} next\`.`,
    build: `When the change is made, run \`${belay} done\`.`,
    check: `Run \`${belay} done\`.`,
  }[phase];
}

const HOW_TO_ANSWER = "Edit nothing. Give your reasons, and end with one line: `VERDICT: PASS` or `VERDICT: FAIL`.";

export const PLAN_REVIEW_TASK = "Read the code that the plan names. Judge whether its steps would do what the user " +
  `asked, and its Acceptance would catch a failure. ${HOW_TO_ANSWER}`;

export const CHANGE_REVIEW_TASK = "Judge the change against the user's words, not the agent's. Pass it only if those " +
  "words call for what each finding describes, and no test or check was weakened to hide a fault. " + HOW_TO_ANSWER;

/** `review` is `belay review` as it must be typed. */
export function reviewerBrief(review: string, questions: string[]): string {
  return lines(
    `Run \`${review}\`, and judge the plan as it says. ${HOW_TO_ANSWER}`,
    questions.length > 0 && `Answer these too:\n${bullets(questions)}`,
  );
}

export function changeReviewerBrief(belay: string): string {
  return `If you were started to review the change: Run \`${belay} review\`, and judge it as that says. ${HOW_TO_ANSWER}`;
}

export function outcomeText({ task, kind, outcome, tree, notes }: ClosedCycle): string {
  const meaning = {
    verified: `is done and verified${kind ? `, as a ${kind}` : ""}${inTree(tree)}`,
    qualified: `is closed as qualified${inTree(tree)}: findings are open, so it is not verified`,
    overridden: "is closed as overridden by the user, and is not verified",
    abandoned: "was abandoned by the agent, and is not verified",
  }[outcome];
  return lines(`The cycle ${quoted(task, 120)} ${meaning}.`, notes.length > 0 && bullets(notes.map(withoutTags)));
}

function inTree(tree: string | undefined): string {
  return tree ? `, in ${quoted(tree, 400)}` : "";
}

export function workMoved(tree: string): string {
  return `Belay now judges the work in ${quoted(tree, 400)}, where the session is editing.`;
}

export function notDone({ phase, task }: Cycle, missing: string[], next: string, belay: string, tree?: string): string {
  return lines(
    `Belay: the work is not done. The cycle ${quoted(task, 120)} is in ${phase}${inTree(tree)}.`,
    missing.length > 0 && bullets(missing),
    `If only the user can help, run \`${belay} pause "<why>"\` and ask them. Otherwise ${next}`,
  );
}

export function leftOpen({ phase, task }: Cycle): string {
  return `The cycle ${quoted(task, 120)} is still open, in ${phase}, so its work is not verified. ` +
    "Type `orchestrate reset` to close it.";
}

export function tooSlowToTell({ phase, task }: Cycle, belay: string): string {
  return `Belay could not read the source in time to tell whether the checks cover it. The cycle ${
    quoted(task, 120)
  } ` +
    `is still in ${phase}. If only the user can help, run \`${belay} pause "<why>"\` and ask them. ` +
    `Otherwise carry on, then run \`${belay} ${isPlanning(phase) ? "next" : "done"}\`, which has no time limit.`;
}

export const VERDICT_IGNORED = {
  early: "it was not started during this cycle's audit",
  unread: "it did not read the plan",
  edited: "it edited files",
  outdated: "the plan has changed since it read it",
};

export const CHANGE_VERDICT_IGNORED = {
  early: "it was started before there was a change to review",
  unread: "it did not run `belay review`",
  edited: VERDICT_IGNORED.edited,
  outdated: "the source has changed since it read the change",
  unreasoned: "it gave no reasons",
};
