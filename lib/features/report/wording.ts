/** The words that the three renderers share. */
import { duration, plural } from "../../base/text.ts";
import type { FileDiff } from "../../model/work_record.ts";
import type { ChangeGroup, Report, ReportedCall, ReportedFinding, ReportedRun, ReportedWork } from "./report.ts";

export const FINDING_STATES: Record<ReportedFinding["state"], string> = {
  open: "Open",
  reviewer: "Settled by a reviewer",
  user: "Accepted by the user",
  gone: "No longer applies",
};

export const CALL_STATES: Record<ReportedCall["state"], string> = {
  refused: "Refused",
  held: "Held for the user",
  allowed: "Held, then allowed",
};

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function runFacts({ hasPassed, exitCode, tests, ms, isAgentsOwn }: ReportedRun): string {
  return [tests ?? (!hasPassed && `exit code ${exitCode}`), duration(ms), isAgentsOwn && "run by the agent"].filter(
    Boolean,
  ).join(", ");
}

export function workLabel({ subject, step, kind }: ReportedWork): string {
  if (subject === "goal") return "Goal";
  return `${step ? `Step ${step}` : "Cycle"}${kind ? ` (${kind})` : ""}`;
}

export const acceptanceTitle = ({ subject }: ReportedWork): string => subject === "goal" ? "Criteria" : "Acceptance";

/** The files and lines of the changes that still stand. A line counts each time that it was changed. */
export function totals(changes: ChangeGroup[]): { files: number; added: number; removed: number } {
  const files = changes.filter(({ isUndone }) => !isUndone).flatMap(({ files }) => files);
  const sum = (side: "added" | "removed") => files.reduce((total, file) => total + file[side], 0);
  return { files: new Set(files.map(({ path }) => path)).size, added: sum("added"), removed: sum("removed") };
}

export function lineCounts({ added, removed }: Pick<FileDiff, "added" | "removed">): string {
  return [added && `+${added}`, removed && `−${removed}`].filter(Boolean).join(" ");
}

/** Such as `new, +12`. */
export function fileFacts(file: FileDiff): string {
  const status = { added: "new", removed: "deleted", changed: "" }[file.status];
  return [status, lineCounts(file)].filter(Boolean).join(", ");
}

/** Such as `2 files changed (+5 −1)` and `3 check runs (1 failed)`. */
export function keyFigures({ changes, runs }: Report): string[] {
  const total = totals(changes);
  const counts = lineCounts(total);
  const failed = runs.filter(({ hasPassed }) => !hasPassed).length;
  return [
    `${plural(total.files, "file")} changed${counts && ` (${counts})`}`,
    `${plural(runs.length, "check run")}${failed ? ` (${failed} failed)` : ""}`,
  ];
}

const twoDigits = (number: number) => String(number).padStart(2, "0");

/** In the local time zone, as are `timeOf` and `momentOf`. */
export function dayOf(at: number): string {
  const date = new Date(at);
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

export function timeOf(at: number): string {
  const date = new Date(at);
  return `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
}

export const momentOf = (at: number): string => `${dayOf(at)} ${timeOf(at)}`;
