/** What the checks say of a session's changes outside judged work. */
import { roleOf } from "../../evidence/findings/roles.ts";
import type { CheckState, CheckStatus } from "../../model/done.ts";
import { loadSettings } from "../../settings/load.ts";
import type { ChangeGroup, ReportedRun, Standing } from "./report.ts";
import type { ReportScope } from "./scope.ts";

export interface ChecksSummary {
  standing: Standing;
  open: string[];
}

export function latestRuns(runs: ReportedRun[]): ReportedRun[] {
  return [...new Map(runs.map((run) => [run.name, run])).values()];
}

/** `present` is given if the tree still shows how the session left it. */
export function summariseChecks(
  scope: ReportScope,
  { changes, runs }: { changes: ChangeGroup[]; runs: ReportedRun[] },
  present?: CheckStatus,
): ChecksSummary {
  const { session, history } = scope;
  const settings = loadSettings(session.root(), session.env);
  const ofCode = changes.filter(({ files }) => files.some(({ path }) => roleOf(path, settings) !== "prose"));
  if (!runs.length && !ofCode.length) return { standing: { label: "only prose changed", tone: "plain" }, open: [] };
  const turnEnd = history.findLast(({ detail }) => detail?.kind === "turn");
  const isCurrent = turnEnd && ofCode.every(({ startedAt, isUndone }) => startedAt <= turnEnd.at && !isUndone);
  const atTurnEnd = isCurrent && turnEnd.detail?.kind === "turn" ? turnEnd.detail.checks : undefined;

  // Each source overrules the one before. Without the last two, nothing shows that a pass came after the last edit.
  const states = new Map<string, CheckState["state"]>();
  for (const { name, hasPassed } of latestRuns(runs)) states.set(name, hasPassed ? "passed" : "failed");
  for (const { name, state } of atTurnEnd ?? []) states.set(name, state);
  for (const { name, state } of present?.checks ?? []) {
    // A turn asks only for the checks that it concerns, and counts the agent's own runs, which leave no receipt.
    if (state !== "unrun" || !atTurnEnd) states.set(name, state);
  }

  const named = (...wanted: string[]) => [...states.keys()].filter((name) => wanted.includes(states.get(name)!));
  const [failed, unrun] = [named("failed", "accepted"), named("unrun")];
  const open = [
    ...present?.obstacles ?? [],
    ...failed.map((name) => `The check "${name}" fails.`),
    ...unrun.map((name) => `The check "${name}" has not run on the latest change.`),
    ...states.size ? [] : ["No check ran on these changes."],
  ];
  if (failed.length) return { open, standing: { label: "checks fail", tone: "bad" } };
  if (open.length) return { open, standing: { label: "not checked", tone: "warn" } };
  if (present) return { open, standing: { label: "checks pass", tone: "good" } };
  return { open, standing: { label: "last checks passed", tone: "plain" } };
}
