/** When a goal is complete, as a pure function. */
import { quoted } from "../base/text.ts";
import { type ChangeFacts, changeNotes, changeWants, findingsToAnswer, findingText, NOT_JUDGED } from "./change.ts";
import { type CheckStatus, evidenceNotes, missingLooks, sentenceNaming, unseenNotes } from "./done.ts";
import { criteriaOf, type Criterion, type Goal, isEmptyGoal } from "./goal.ts";
import type { Work } from "./work.ts";

export interface GoalFacts {
  work: Work;
  goal: Goal;
  checkStatus: CheckStatus;
  /** The change since the goal's starting point, with the findings that its cycles left. */
  change: ChangeFacts;
  /** The ids of the criteria that the user confirmed. */
  confirmed: number[];
  /** Subagents that were released without their evidence. */
  unsettled: string[];
  /** Visual files edited under the goal since the agent last looked, and whether a setting makes that a gate. */
  unseen: string[];
  visualGate: boolean;
}

export function isMet({ id, run, passedOn }: Criterion, { checkStatus, confirmed }: GoalFacts): boolean {
  return run === undefined ? confirmed.includes(id) : passedOn === checkStatus.source;
}

export function unmetCriterionText({ id, text, run }: Criterion): string {
  return run === undefined
    ? `Criterion c${id} (${quoted(text)}) waits for the user to type \`belay confirm c${id}\`.`
    : `Criterion c${id} (${quoted(text)}) lacks a pass of ${quoted(run)} on the present source.`;
}

/** Every reason why the goal is not complete. Open findings are none if the agent `isQualifying` the outcome. */
export function completionWants(facts: GoalFacts, isQualifying = false): string[] {
  const { checkStatus, change } = facts;
  const wants = wantsBesideFindings(facts);
  if (!change.isJudged && !wants.length) return [NOT_JUDGED];
  const findings = isQualifying ? [] : findingsToAnswer(checkStatus, change);
  return [...wants, ...findings.map((finding) => `Open: ${findingText(finding)}`)];
}

export function wantsBesideFindings(facts: GoalFacts): string[] {
  const { work: { cycle }, goal, checkStatus, change, unsettled } = facts;
  return [
    ...(isEmptyGoal(goal) ? ["The goal is empty: it has no step and no criterion."] : []),
    ...(cycle ? [`The cycle ${quoted(cycle.task)} is open, in ${cycle.phase}.`] : []),
    ...goal.steps.filter(({ status }) => status === "open").map(({ id, text }) =>
      `Step ${id} (${quoted(text)}) is undone.`
    ),
    ...criteriaOf(goal).filter((criterion) => !isMet(criterion, facts)).map(unmetCriterionText),
    ...changeWants(checkStatus, change),
    ...unsettled.map(unsettledEvidenceText),
    ...missingLooks(facts.visualGate ? facts.unseen : []),
  ];
}

export function unsettledEvidenceText(subagent: string): string {
  return `The evidence of subagent ${quoted(subagent)} is unsettled.`;
}

/** The words of the command that must come before `goal done`, where trying that again would change nothing. */
export function beforeCompletion(facts: GoalFacts): string | undefined {
  if (facts.unsettled.length) return "evidence record";
  const waiting = criteriaOf(facts.goal).filter((criterion) => criterion.run === undefined && !isMet(criterion, facts));
  if (!waiting.length || waiting.length < wantsBesideFindings(facts).length) return undefined;
  return `pause "Please confirm ${waiting.map(({ id }) => `c${id}`).join(", ")}"`;
}

/** What the user should know about a goal that is complete. */
export function completionNotes(facts: GoalFacts, deletedTests: string[], why?: string): string[] {
  const { work, goal, checkStatus, change, unseen } = facts;
  const dropped = goal.steps.filter(({ status }) => status === "dropped");
  const ownCommands = criteriaOf(goal).filter(({ addedBy, run }) => addedBy === "agent" && run !== undefined);
  const neverFailed = ownCommands.filter(({ seenToFail }) => !seenToFail);
  return [
    ...changeNotes(change, why),
    ...goal.notes,
    ...dropped.map(({ id, text, reason = "" }) => `Step ${id} (${quoted(text)}) was dropped: ${quoted(reason)}.`),
    ...neverFailed.map(({ id, text }) => `The agent's criterion c${id} (${quoted(text)}) was never seen to fail.`),
    ...work.ledger.filter(({ kind }) => kind === "assumption").map(({ text }) => `Assumed: ${quoted(text)}.`),
    ...(checkStatus.checks.length ? [] : ["The project has no checks, so only the criteria vouch for the work."]),
    ...evidenceNotes(checkStatus),
    ...sentenceNaming("Test files deleted under the goal", deletedTests),
    ...unseenNotes(unseen),
  ];
}
