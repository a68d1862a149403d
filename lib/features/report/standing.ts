/** How the work stands, and what is still open. */
import type { Outcome } from "../../model/cycle.ts";
import type { CheckStatus } from "../../model/done.ts";
import type { Work } from "../../model/work.ts";
import type { WorkRecord } from "../../model/work_record.ts";
import { summariseChecks } from "./check_states.ts";
import type { Report, Standing, Tone } from "./report.ts";
import type { ReportScope } from "./scope.ts";

export const OUTCOME_TONES: Record<Outcome, Tone> = {
  verified: "good",
  qualified: "warn",
  overridden: "warn",
  abandoned: "bad",
};

const FINDINGS_OPEN: Standing = { label: "findings open", tone: "warn" };
const NO_CHANGES: Standing = { label: "no changes", tone: "plain" };
const CHANGED = "The source has changed since this work was judged. The outcome is about the source as it was then.";
const NOT_COMPARED = "Belay cannot tell whether the source is still as it was when this work was judged.";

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

type Account = Pick<Report, "changes" | "runs" | "findings" | "calls">;

/** The working tree as it is now. */
export interface PresentTree extends CheckStatus {
  /** The session has work open in it, or was the last to edit it. Otherwise its checks are about somebody else's edits. */
  isOwn: boolean;
}

export function conclude(
  scope: ReportScope,
  account: Account,
  present?: PresentTree,
): Pick<Report, "standing" | "open"> {
  const { focus, records, state } = scope;
  const changes = account.changes.filter(({ isUndone }) => !isUndone);
  const leading = focus ?? leadingRecord(records);
  const isOvertaken = !focus && changes.some(({ at }) => at > (leading?.endedAt ?? Infinity));
  const byWork = isOvertaken ? undefined : leading;
  const findings = account.findings.filter(({ state }) => state === "open");
  const concluded = (standing: Standing, wants: string[] = []) => ({
    standing: standing.tone === "good" && findings.length ? FINDINGS_OPEN : standing,
    open: [...openWork(scope), ...wants, ...findings.map(({ kind, message }) => `Finding \`${kind}\`: ${message}`)],
  });

  if (byWork?.outcome === "verified" || byWork?.outcome === "qualified") {
    const { outcome, source } = byWork;
    if (!source || !present) return concluded({ label: `${outcome} at the time`, tone: "plain" }, [NOT_COMPARED]);
    if (source !== present.source) return concluded({ label: `${outcome}, then changed`, tone: "warn" }, [CHANGED]);
    return concluded(standingOfWork(byWork, state));
  }
  const checks = changes.length ? summariseChecks(scope, account, present?.isOwn ? present : undefined) : undefined;
  return concluded(byWork ? standingOfWork(byWork, state) : checks?.standing ?? NO_CHANGES, checks?.open);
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
