/** A cycle or goal as a report shows it. */
import { findingText, settledText } from "../../model/change.ts";
import { parsePlan } from "../../model/plan.ts";
import type { WorkRecord } from "../../model/work_record.ts";
import { readPlan } from "../../session/plans.ts";
import type { ReportedItem, ReportedWork } from "./report.ts";
import { orGap, type ReportScope } from "./scope.ts";
import { standingOfWork } from "./standing.ts";

export function reportedWork(record: WorkRecord, scope: ReportScope): ReportedWork {
  const { id, subject, title, kind, step } = record;
  const parts = subject === "goal" ? goalParts(record) : planParts(record, scope);
  const standing = standingOfWork(record, scope.state);
  return { id, subject, title, kind, step, standing, notes: ownNotes(record), ...parts };
}

/** Belay does not follow a plan item by item, so none is shown as done. */
function planParts({ id }: WorkRecord, { session, gaps }: ReportScope) {
  const { steps, acceptance } = parsePlan(orGap(gaps, () => readPlan(session, id)) ?? "");
  const item = (text: string): ReportedItem => ({ text, state: "listed" });
  return { steps: steps.map(item), acceptance: acceptance.map(item) };
}

function goalParts({ steps, criteria, outcome }: WorkRecord) {
  const isComplete = outcome === "verified" || outcome === "qualified";
  return {
    steps: steps.map(({ text, status, reason }): ReportedItem => ({ text, state: status, note: reason })),
    acceptance: criteria.map(({ text, run, passedOn }): ReportedItem => ({
      text,
      state: isComplete || passedOn ? "done" : "open",
      note: run === undefined ? "for the user to confirm" : `\`${run}\``,
    })),
  };
}

/** The closing notes, without what has a section of its own. */
function ownNotes({ notes, open, settled }: WorkRecord): string[] {
  const elsewhere = [...open.map((finding) => `Open: ${findingText(finding)}`), ...settled.map(settledText)];
  return notes.filter((note) => !elsewhere.includes(note) && !note.startsWith("Assumed: "));
}
