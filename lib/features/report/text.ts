/** A report for the terminal. */
import { clip, duration, lines } from "../../base/text.ts";
import type { ChangeGroup, Report, ReportedItem, ReportedRun, ReportedWork, Tone } from "./report.ts";
import {
  acceptanceTitle,
  CALL_STATES,
  capitalised,
  fileFacts,
  FINDING_STATES,
  keyFigures,
  momentOf,
  runFacts,
  timeOf,
  workLabel,
} from "./wording.ts";

type Paint = (colour: "green" | "yellow" | "red" | "dim" | "bold", text: string) => string;

const COLOURS = { good: "green", warn: "yellow", bad: "red", plain: "bold" } as const;
const MARKS: Record<ReportedItem["state"], string> = { done: "✓", open: "○", dropped: "✗", listed: "-" };
const SHOWN_FILES = 30;
const SHOWN_CHECKPOINTS = 5;

/** On one line, so that nobody's text can pass for a line of the report. */
const flat = (text: string, limit = 600) => clip(text.replace(/\s+/g, " ").trim(), limit);
const indented = (text: string) => text.replace(/^/gm, "  ");

export function renderText(report: Report, paint: Paint): string {
  const { subject, id, harness, standing, startedAt, endedAt } = report;
  const toned = (tone: Tone, text: string) => paint(COLOURS[tone], text);
  const time = (at: number) => paint("dim", timeOf(at));
  const section = (title: string, rows: string[]) =>
    rows.length > 0 && `\n${paint("bold", title)}\n${indented(rows.join("\n"))}`;
  const facts = [`${capitalised(subject)} ${flat(id)}`, harness, momentOf(startedAt), duration(endedAt - startedAt)];
  const earlierCheckpoints = report.checkpoints.length - SHOWN_CHECKPOINTS;
  return lines(
    paint("bold", flat(report.title)),
    [toned(standing.tone, capitalised(standing.label)), ...keyFigures(report)].join(" · "),
    paint("dim", facts.join(" · ")),
    section("Still open", report.open.map((text) => `- ${flat(text)}`)),
    section("Asked", report.asked.map(({ at, text }) => `${time(at)}  ${flat(text)}`)),
    section("Plan", report.work.map((work) => workText(work, toned(work.standing.tone, work.standing.label)))),
    section("Changes", report.changes.map(changeText)),
    section("Checks", report.runs.map((run) => `${time(run.at)}  ${runText(run, paint)}`)),
    section(
      "Findings",
      report.findings.map(({ kind, state, message }) => `- ${FINDING_STATES[state]}: ${kind}. ${flat(message)}`),
    ),
    section(
      "Reviews",
      report.reviews.map(({ at, subject, verdict, reasons }) =>
        `${time(at)}  ${verdict} on the ${subject}. ${flat(reasons, 2000)}`.trimEnd()
      ),
    ),
    section("Assumptions and answers", report.assumptions.map((text) => `- ${flat(text)}`)),
    section(
      "Held calls",
      report.calls.map(({ at, state, rule, happened, times }) =>
        `${time(at)}  ${CALL_STATES[state]}${times > 1 ? `, ${times} times` : ""}: ${flat(rule)}. ${flat(happened)}`
      ),
    ),
    section("Checkpoints", [
      ...earlierCheckpoints > 0 ? [paint("dim", `${earlierCheckpoints} earlier, then:`)] : [],
      ...report.checkpoints.slice(-SHOWN_CHECKPOINTS).map(({ id, at, why }) => `${time(at)}  ${id}  ${flat(why, 100)}`),
    ]),
    section("Not in this report", report.gaps.map((text) => `- ${flat(text)}`)),
  );
}

function workText(work: ReportedWork, standing: string): string {
  const item = ({ text, state, note }: ReportedItem) =>
    `${MARKS[state]} ${flat(text)}${note ? ` (${flat(note)})` : ""}`;
  const body = [
    ...work.steps.map(item),
    ...work.acceptance.length ? [`${acceptanceTitle(work)}:`, ...work.acceptance.map(item)] : [],
    ...work.notes.length ? ["Notes:", ...work.notes.map((note) => `- ${flat(note)}`)] : [],
  ];
  return [`${workLabel(work)} ${work.id}: ${flat(work.title)} · ${standing}`, ...body.map(indented)].join("\n");
}

function changeText({ label, title, isUndone, files }: ChangeGroup): string {
  const hidden = files.length - SHOWN_FILES;
  return lines(
    `${label}${isUndone ? " (undone)" : ""}: ${flat(title, 100)}`,
    ...files.slice(0, SHOWN_FILES).map((file) => `  ${flat(file.path)}  ${fileFacts(file)}`.trimEnd()),
    hidden > 0 && `  and ${hidden} more`,
  );
}

function runText(run: ReportedRun, paint: Paint): string {
  const margin = " ".repeat(9);
  return lines(
    `${run.hasPassed ? paint("green", "✓") : paint("red", "✗")} ${flat(run.name)} (${runFacts(run)})`,
    ...run.failures.map(({ test, message }) => `${margin}${flat(test)}${message ? `: ${flat(message, 160)}` : ""}`),
    run.output?.replace(/^/gm, `${margin}│ `),
  );
}
