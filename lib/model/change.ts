/** Whether a change may be called done, once it has been compared with its baseline. */
import { listed, oneLine, quoted, withoutTags } from "../base/text.ts";
import { type CheckStatus, missingEvidence } from "./done.ts";
import type { SettledFinding, WorkFinding } from "./findings.ts";
import type { ReviewState } from "./review.ts";

/** What the comparison showed about the present source, and whose word has settled what. */
export interface ChangeFacts {
  /** Until the present source has been compared, the lists say nothing about it. */
  isJudged: boolean;
  open: WorkFinding[];
  settled: SettledFinding[];
  /** What fails, did not fail on the baseline, and was not accepted by the user. */
  newFailures: string[];
  notes: string[];
  /** What reviewers said of the present source. */
  review: Exclude<ReviewState, "voided">;
  /** A setting asks for a reviewer whether there are findings or not. */
  needsReview: boolean;
}

export const NOT_JUDGED = "The present source has not been compared with the baseline yet.";

/** What keeps the work from closing at all. A failure that the baseline had too is a finding instead. */
export function changeWants(status: CheckStatus, change: ChangeFacts): string[] {
  const { isJudged, newFailures, needsReview, review } = change;
  if (!isJudged) return missingEvidence(status);
  if (newFailures.length) return [...missingEvidence(status), newFailureText(newFailures, status)];
  if (!needsReview || review === "passed") return status.obstacles;
  const wanted = review === "failed"
    ? "The reviewer's FAIL stands until the source changes."
    : 'A reviewer must pass the change, as `workflow.review` is "always".';
  return [...status.obstacles, wanted];
}

function newFailureText(failures: string[], { checks }: CheckStatus): string {
  const names = listed(failures.map((failure) => quoted(failure)));
  const check = checks.find(({ name }) => failures[0]?.startsWith(name))?.name ?? "<check>";
  return `New since the baseline: ${names}. Only the user can let that stand, with ` +
    `\`belay accept failing ${withoutTags(oneLine(check))}\` in chat.`;
}

/** The findings that the agent must mend, have settled or own up to. Failures that the user accepted need no more words. */
export function findingsToAnswer({ checks }: CheckStatus, { open }: ChangeFacts): WorkFinding[] {
  const areFailuresAccepted = checks.some(({ state }) => state === "accepted") &&
    checks.every(({ state }) => state !== "failed");
  return open.filter(({ kind }) => kind !== "failing" || !areFailuresAccepted);
}

export function findingText(finding: WorkFinding): string {
  return `${finding.kind}${placeOf(finding)}: ${messageOf(finding)}`;
}

/** Without the name of its kind, for a user who has never met one. */
export function findingSentence(finding: WorkFinding): string {
  const place = placeOf(finding);
  return place ? `Look${place}: ${messageOf(finding)}` : messageOf(finding);
}

function placeOf({ path, message }: WorkFinding): string {
  return path && !message.includes(path) ? ` in ${quoted(path)}` : "";
}

function messageOf({ message }: WorkFinding): string {
  return withoutTags(oneLine(message, 600));
}

export function settledText({ by, ...finding }: SettledFinding): string {
  return `Settled by ${by === "user" ? "the user" : "a reviewer"}: ${findingText(finding)}`;
}

/** What the closing line says of the change. `why` is the agent's reason for leaving findings open. */
export function changeNotes({ open, settled, notes, review }: ChangeFacts, why?: string): string[] {
  const isReviewNamed = settled.some(({ by }) => by === "reviewer");
  return [
    ...open.map((finding) => `Open: ${findingText(finding)}`),
    ...(why && open.length ? [`The agent's reason: ${quoted(why, 600)}.`] : []),
    ...settled.map(settledText),
    ...(review === "passed" && !isReviewNamed ? ["A reviewer passed the change."] : []),
    ...(review === "failed" ? ["A reviewer failed the change."] : []),
    ...notes,
  ];
}
