/** What the agent should do next, which is often not a command. */
import { lines, listed } from "../base/text.ts";
import { type ChangeFacts, findingsToAnswer } from "./change.ts";
import type { CheckStatus } from "./done.ts";
import { canSettle, type WorkFinding } from "./findings.ts";

/** A suggested command, as the agent's shell must type it. */
export type Hint = (words: string) => string;

export interface NextAction {
  /** The next command to run. */
  command: string;
  /** What follows `Next:`, with whatever must come before that command. */
  text: string;
}

export function runNext(command: string): NextAction {
  return { command, text: command };
}

export function after(action: string, command: string): NextAction {
  return { command, text: `${action}, then run \`${command}\`.` };
}

/** What the comparison with the baseline asks for, if anything, before the command `closing` can succeed. */
export function nextForChange(
  status: CheckStatus,
  change: ChangeFacts,
  closing: "done" | "goal done",
  hint: Hint,
): NextAction | undefined {
  const done = hint(closing);
  const startReviewer = `start a reviewer subagent that runs \`${hint("review")}\``;
  if (change.newFailures.length) return after("fix what fails", done);
  const hasFailed = status.checks.some(({ state }) => state === "failed");
  if (hasFailed && !change.isJudged) return after("fix what fails, unless it failed before you began", done);
  if (change.needsReview && change.review === "failed") return after("mend what the reviewer found", done);
  if (change.needsReview && change.isJudged && change.review === "wanted") return after(startReviewer, done);

  const findings = findingsToAnswer(status, change);
  if (!findings.length) return undefined;
  const qualify = `${done} --qualified "<why>"`;
  if (findings.every(({ kind }) => kind === "failing")) {
    return { command: qualify, text: `mend the old failures if they are your task. Otherwise run \`${qualify}\`.` };
  }
  const isForReviewer = change.review !== "failed" && findings.some((finding) => canSettle("reviewer", finding));
  const forUser = findings.filter((finding) => canSettle("user", finding));
  const settled = forUser.length < findings.length ? kindsOf(forUser) : "them";
  const text = lines(
    `mend the findings, then run \`${done}\`. Or else:`,
    isForReviewer && `- If the task calls for this, ${startReviewer}, then run \`${done}\`.`,
    forUser.length > 0 && `- The user can settle ${settled} by typing \`belay accept findings\`.`,
    `- \`${qualify}\` closes the work as not verified, and tells the user.`,
  );
  return { command: done, text };
}

function kindsOf(findings: WorkFinding[]): string {
  return listed([...new Set(findings.map(({ kind }) => kind))]);
}
