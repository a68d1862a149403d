/** The lists of a report, each from the history or from a session's logs. */
import { BelayError } from "../../base/errors.ts";
import { findingKey } from "../../evidence/judge/judgement.ts";
import { type CommandResult, readReceipt } from "../../evidence/receipts.ts";
import type { WorkFinding } from "../../model/findings.ts";
import type { RunSummary } from "../../model/history.ts";
import { findingsLog } from "../../session/findings.ts";
import { promptLog, type UserPrompt } from "../../session/prompts.ts";
import type { Session } from "../../session/session.ts";
import type { ChangeGroup, ReportedCall, ReportedFinding, ReportedReview, ReportedRun } from "./report.ts";
import type { ReportScope } from "./scope.ts";

/** A prompt as short as "yes, do that" makes sense only with the one before it. */
const SHORT_PROMPT = 30;
const MOST_LEADING_PROMPTS = 3;
const OUTPUT_LINES = 12;

export function promptsIn({ session, owners, focus, covers }: ReportScope): UserPrompt[] {
  const prompts = owners.flatMap((id) => promptLog(session, id).read()).sort((a, b) => a.at - b.at);
  const before = prompts.filter(({ at }) => at < (focus?.startedAt ?? 0)).slice(-MOST_LEADING_PROMPTS);
  const first = Math.max(0, before.findLastIndex(({ text }) => text.length > SHORT_PROMPT));
  return [...before.slice(first), ...prompts.filter(({ at }) => covers(at))];
}

export function runsIn({ session, history }: ReportScope): ReportedRun[] {
  return history.flatMap(({ at, detail }) => {
    if (detail?.kind !== "checks") return [];
    if (!detail.receipt) return detail.results.map((summary) => ({ ...runOf(at, summary), isAgentsOwn: true }));
    const results = resultsIfKept(session, detail.receipt);
    return detail.results.map((summary) => runOf(at, summary, results.find(({ name }) => name === summary.name)));
  });
}

function resultsIfKept({ project }: Session, receipt: string): CommandResult[] {
  try {
    return readReceipt(project, receipt, project.root).results;
  } catch (error) {
    if (error instanceof BelayError) return [];
    throw error;
  }
}

function runOf(at: number, { name, exitCode, ms, tests, failed = [] }: RunSummary, kept?: CommandResult): ReportedRun {
  const failures = failed.map((test, index) => ({ test, message: kept?.tests?.failed[index]?.message || undefined }));
  const hasPassed = exitCode === 0;
  const needsOutput = !hasPassed && !failures.length;
  const output = needsOutput ? kept?.tail.trimEnd().split("\n").slice(-OUTPUT_LINES).join("\n") : undefined;
  return { at, name, hasPassed, exitCode, ms, command: kept?.command, tests, failures, output };
}

/** Every finding that was ever raised, with what became of it. The open ones come first. */
export function findingsIn(
  { history, records }: ReportScope,
  asked: UserPrompt[],
  changes: ChangeGroup[],
): ReportedFinding[] {
  const found = new Map<string, ReportedFinding>();
  const note = ({ kind, path, message }: WorkFinding, state: ReportedFinding["state"]) =>
    found.set(findingKey({ kind, path, message }), { kind, path, message, state });

  for (const [index, { at, detail }] of history.entries()) {
    if (detail?.kind !== "findings" && detail?.kind !== "turn") continue;
    // The next turn has a baseline of its own, so what a turn ends with stays open.
    const nextPromptAt = asked.find((prompt) => prompt.at > at)?.at ?? Infinity;
    const isSuperseded = history.slice(index + 1).some((later) =>
      later.detail?.kind === "turn" && later.at < nextPromptAt
    );
    const promptAt = asked.findLast((prompt) => prompt.at <= at)?.at ?? 0;
    const isUndone = changes.some(({ isUndone, startedAt }) => isUndone && promptAt <= startedAt && startedAt <= at);
    const isOpen = detail.kind === "turn" && !isSuperseded && !isUndone;
    for (const finding of detail.findings) note(finding, isOpen ? "open" : "gone");
  }
  // A goal closes after its cycles, and has the last word on what they left.
  for (
    const { open, settled } of records.toSorted((a, b) => Number(a.subject === "goal") - Number(b.subject === "goal"))
  ) {
    for (const finding of open) note(finding, "open");
    for (const finding of settled) note(finding, finding.by);
  }
  return [...found.values()].sort((a, b) => Number(b.state === "open") - Number(a.state === "open"));
}

export function reviewsIn({ history }: ReportScope): ReportedReview[] {
  return history.flatMap(({ at, detail }) =>
    detail?.kind === "review" ? { at, subject: detail.subject, verdict: detail.verdict, reasons: detail.reasons } : []
  );
}

export function assumptionsIn({ records }: ReportScope): string[] {
  const sentences = records.flatMap(({ ledger }) => ledger).flatMap(({ kind, text, answer }) => {
    if (kind === "assumption") return `Assumed: ${text}`;
    return answer ? `${kind === "question" ? "Asked" : "Settled"}: ${text} → ${answer}` : [];
  });
  return [...new Set(sentences)];
}

/** The calls that a guard stopped. One that was tried again is listed once. */
export function callsIn({ session, owners, covers }: ReportScope): ReportedCall[] {
  const logged = owners.flatMap((id) => findingsLog(session, id).read());
  const calls = new Map<string, ReportedCall>();
  for (const { at, rule, severity, happened, wasAllowed } of logged) {
    if (severity === "advisory" || !covers(at)) continue;
    const state = severity === "block" ? "refused" : "held";
    const call = calls.get(rule + happened) ?? { at, rule, state, happened, times: 0 };
    if (wasAllowed) call.state = "allowed";
    else call.times++;
    calls.set(rule + happened, call);
  }
  return [...calls.values()];
}
