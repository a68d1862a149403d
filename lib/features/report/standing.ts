/** How the work stands, and what is still open. */
import { plural } from "../../base/text.ts";
import type { Outcome } from "../../model/cycle.ts";
import { type CheckStatus, missingEvidence } from "../../model/done.ts";
import type { Work } from "../../model/work.ts";
import type { WorkRecord } from "../../model/work_record.ts";
import type { Report, ReportedRun, Standing, Tone } from "./report.ts";
import type { ReportScope } from "./scope.ts";

export const OUTCOME_TONES: Record<Outcome, Tone> = {
  verified: "good",
  qualified: "warn",
  overridden: "warn",
  abandoned: "bad",
};

export function standingOfWork({ id, outcome, phase }: WorkRecord, { goal }: Work): Standing {
  if (outcome) return { label: outcome, tone: OUTCOME_TONES[outcome] };
  if (goal?.id === id && goal.status === "blocked") return { label: "blocked", tone: "bad" };
  return { label: phase ? `open, in ${phase}` : "open", tone: "warn" };
}

/** What a session's standing hangs on: its open goal or cycle, else the one that closed last. */
export function leadingRecord(records: WorkRecord[]): WorkRecord | undefined {
  const open = records.find(({ outcome }) => !outcome);
  return open ?? records.toSorted((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0)).at(-1);
}

export function latestRuns(runs: ReportedRun[]): ReportedRun[] {
  return [...new Map(runs.map((run) => [run.name, run])).values()];
}

type Account = Pick<Report, "changes" | "runs" | "findings" | "calls">;

/** `present` is given if no later session has changed the tree, which then still shows how this one left it. */
export function conclude(
  scope: ReportScope,
  account: Account,
  present?: CheckStatus,
): Pick<Report, "standing" | "open"> {
  const { focus, records, state } = scope;
  const changes = account.changes.filter(({ isUndone }) => !isUndone);
  const leading = focus ?? leadingRecord(records);
  const isOvertaken = !focus && changes.some(({ at }) => at > (leading?.endedAt ?? Infinity));
  const byWork = leading && !isOvertaken ? leading : undefined;
  const isJudged = byWork?.outcome === "verified" || byWork?.outcome === "qualified";

  const open = [...openWork(scope), ...isJudged || !changes.length ? [] : wantsOfChecks(account.runs, present)];
  const isLastJudged = byWork?.id === state.closed?.id || byWork?.id === state.goal?.id;
  if (isJudged && isLastJudged && present && state.lastJudged && present.source !== state.lastJudged.source) {
    open.push("The source has changed since this work was judged.");
  }
  const openFindings = account.findings.filter(({ state }) => state === "open");
  open.push(...openFindings.map(({ kind, message }) => `Finding \`${kind}\`: ${message}`));
  const waiting = account.calls.filter(({ state }) => state === "held").length;
  if (!byWork && openFindings.length) return { open, standing: { label: "findings open", tone: "warn" } };
  if (byWork) return { open, standing: standingOfWork(byWork, state) };
  if (!changes.length) {
    return { open, standing: { label: waiting ? plural(waiting, "held call") : "no changes", tone: "plain" } };
  }
  return { open, standing: standingByChecks(account.runs, present) };
}

function standingByChecks(runs: ReportedRun[], present?: CheckStatus): Standing {
  const states = present?.checks.map(({ state }) => state) ??
    latestRuns(runs).map(({ hasPassed }) => hasPassed ? "passed" : "failed");
  if (states.includes("failed") || states.includes("accepted")) return { label: "checks fail", tone: "bad" };
  if (!states.length || states.includes("unrun")) return { label: "not checked", tone: "warn" };
  // Without the tree, nothing shows that the last run came after the last edit.
  return present ? { label: "checks pass", tone: "good" } : { label: "last checks passed", tone: "plain" };
}

function wantsOfChecks(runs: ReportedRun[], present?: CheckStatus): string[] {
  if (present) return present.checks.length ? missingEvidence(present) : ["The project has no checks."];
  if (!runs.length) return ["No check ran on these changes."];
  return latestRuns(runs).filter(({ hasPassed }) => !hasPassed).map(({ name }) => `The last run of "${name}" failed.`);
}

function openWork({ records, state, focus }: ReportScope): string[] {
  const { goal, paused, handedTo } = state;
  const unfinished = records.filter(({ outcome }) => !outcome);
  const open = unfinished.flatMap(({ subject, title, phase, steps, criteria }) => [
    ...subject === "cycle" ? [`The cycle "${title}" is open, in ${phase}.`] : [],
    ...steps.filter(({ status }) => status === "open").map(({ id, text }) => `Step ${id} is not done: ${text}`),
    ...criteria.filter(({ passedOn }) => !passedOn).map(({ id, text }) => `Criterion c${id} has no pass: ${text}`),
  ]);
  if (unfinished.length && !open.length) open.push("The goal has not been completed.");
  if (unfinished.length && goal?.status === "blocked") open.unshift(`The goal is blocked: ${goal.reason}`);
  else if (paused && (unfinished.length || !focus)) open.unshift(`The agent waits for you: ${paused}`);
  if (handedTo && !focus) open.push(`The session ${handedTo} took this one's work over.`);
  return open;
}
