import { bullets, lines, quoted, shellWord, withoutTags } from "../../base/text.ts";
import type { Harness } from "../../harness/harness.ts";
import type { ClosedCycle, Cycle, Phase } from "../../model/cycle.ts";

export interface GuidanceContext {
  belay: string;
  /** The plan file's path. */
  plan: string;
  harness: Harness;
}

const GUIDANCE: Record<Phase, (context: GuidanceContext) => string> = {
  interview: ({ belay }) =>
    "Find out the goal, the constraints and the success criteria. Ask the user only what the code cannot tell you, " +
    'and edit no source. Answers to your question tool are recorded; head the questions "Goal", "Constraints" and ' +
    `"Success". \`${belay} interview\` shows the ledger, and how to record an answer from chat, an assumption or a ` +
    `contradiction. Then run \`${belay} next\`.`,
  plan: ({ belay, plan, harness }) =>
    "Read the code that matters, and edit no source yet. Write a Markdown plan with a list of concrete steps under " +
    "`## Steps` and a list of checkable results under `## Acceptance`. " +
    (harness.opensIgnoredFiles ? `Edit ${quoted(plan, 400)} and run \`${belay} next\`, or pass` : "Pass") +
    ` the plan on stdin to \`${belay} plan --next\`.`,
  audit: ({ belay, harness }) =>
    `Have the plan reviewed, and edit no source yet. Start ${harness.reviewer}, and wait for it. It must read the ` +
    `plan with \`${belay} plan\`, edit nothing and end with \`VERDICT: PASS\` or \`VERDICT: FAIL\`, which only a hook ` +
    `can record. After a FAIL, revise the plan and start a new reviewer. After a PASS, run \`${belay} next\`.`,
  build: ({ belay }) =>
    `Carry out the plan (\`${belay} plan\` prints it). Leave its Acceptance, the checks and what the tests assert as ` +
    `they are. If you need the user, run \`${belay} pause "<why>"\` and ask. When the change is made, run \`${belay} next\`.`,
  check: ({ belay }) =>
    "Compare the change with the plan's Acceptance. Belay runs the project's checks itself; if one fails, fix the " +
    `cause. The work is not done until the cycle closes as verified. Run \`${belay} next\`.`,
};

export function guidance({ phase, task }: Cycle, context: GuidanceContext): string {
  return `Phase: ${phase}, of ${quoted(task, 120)}. ${GUIDANCE[phase](context)}`;
}

export function reviewerBrief({ belay }: GuidanceContext, questions: string[]): string {
  return lines(
    `Read the plan by running \`${belay} plan\`, and the code that it names. Edit nothing. Judge whether its steps ` +
      "would do the task and its Acceptance would catch a failure. Give your reasons, and end with one line: " +
      "`VERDICT: PASS` or `VERDICT: FAIL`.",
    questions.length > 0 && `Answer these too:\n${bullets(questions)}`,
  );
}

export function outcomeText({ task, outcome, tree, notes }: ClosedCycle): string {
  const meaning = {
    verified: `is done and verified: Belay ran the checks on this source${inTree(tree)}`,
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
    `If only the user can help, run \`${belay} pause "<why>"\` and ask them. Otherwise carry on, then run \`${belay} ${next}\`.`,
  );
}

export function tooSlowToTell({ phase, task }: Cycle, belay: string): string {
  return `Belay could not read the source in time to tell whether the checks cover it. The cycle ${
    quoted(task, 120)
  } ` +
    `is still in ${phase}. If only the user can help, run \`${belay} pause "<why>"\` and ask them. ` +
    `Otherwise carry on, then run \`${belay} next\`, which has no time limit.`;
}

function checkCommand(belay: string, tree: string | undefined): string {
  return tree ? `cd ${shellWord(tree)} && ${belay} check` : `${belay} check`;
}

export function askForChecksUnread(belay: string, tree?: string): string {
  return "Belay: you edited files, and Belay could not read the source in time to tell whether the checks cover them. " +
    `Run \`${checkCommand(belay, tree)}\`.`;
}

export function askForChecks(belay: string, tree?: string): string {
  return `Belay: you edited files, and the project's checks have not passed on them. Run \`${
    checkCommand(belay, tree)
  }\`.`;
}

export const VERDICT_IGNORED = {
  early: "it was not started during this cycle's audit",
  unread: "it did not read the plan",
  edited: "it edited files",
  outdated: "the plan has changed since it read it",
};
