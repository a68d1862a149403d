/** A report as a pull request's description: the outcome first, and the record of how it came about folded away. */
import { clip, lines, plural } from "../../base/text.ts";
import { latestRuns } from "./check_states.ts";
import { joinSections, list, type MarkdownSection, SHOWN_ITEMS } from "./markdown_size.ts";
import { block, code, inline, quote } from "./markdown_text.ts";
import type { ChangeGroup, Report, ReportedItem, ReportedRun, ReportedWork, Tone } from "./report.ts";
import {
  acceptanceTitle,
  CALL_STATES,
  capitalised,
  fileFacts,
  FINDING_STATES,
  keyFigures,
  runFacts,
  timeOf,
  workLabel,
} from "./wording.ts";

const SIGNS: Record<Tone, string> = { good: "✅ ", warn: "⚠️ ", bad: "❌ ", plain: "" };
const BOXES: Record<ReportedItem["state"], string> = { done: "[x] ", open: "[ ] ", dropped: "Dropped: ", listed: "" };
const LONGEST_TEXT = 1200;
const SHOWN_PROMPTS = 3;

type Part = string | false | undefined;

const paragraphs = (...parts: Part[]) => parts.filter(Boolean).join("\n\n");

function section(title: string | undefined, ...parts: Part[]): MarkdownSection {
  return { title, parts: parts.flatMap((part) => part || []) };
}

function folded(summary: string, body: string): Part {
  return body !== "" && `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

export function renderMarkdown(report: Report): string {
  const { standing, work, changes, runs, calls, checkpoints } = report;
  const prompts = report.asked.map(({ text }) => quote(clip(text, LONGEST_TEXT)));
  const laterPrompts = prompts.slice(SHOWN_PROMPTS);
  const settled = report.findings.filter(({ state }) => state === "reviewer" || state === "user");
  const gone = report.findings.filter(({ state }) => state === "gone");
  const latest = latestRuns(runs);
  const headline = [`${SIGNS[standing.tone]}**${capitalised(standing.label)}**`, ...keyFigures(report)].join(" · ");
  const heldCalls = calls.map(({ state, rule, happened }) =>
    `**${CALL_STATES[state]}** (${code(rule)}): ${inline(happened)}`
  );
  const footer = `<sub>Recorded by Belay: ${report.subject} ${code(report.id)}, in ${report.harness}, ` +
    `with ${plural(checkpoints.length, "checkpoint")}.</sub>`;
  return joinSections([
    section(undefined, `## ${inline(report.title)}`, headline),
    section("Still open", list(report.open.map((text) => inline(clip(text, LONGEST_TEXT))))),
    section(
      "What was asked",
      ...prompts.slice(0, SHOWN_PROMPTS),
      folded(plural(laterPrompts.length, "later prompt"), paragraphs(...laterPrompts.slice(-SHOWN_ITEMS))),
    ),
    section("Plan", ...work.map((one, index) => planPart(one, work.length > 1, index > 0 && one.step !== undefined))),
    section("Changes", ...changes.map((group) => changePart(group, changes.length > 1))),
    section(
      "How it was checked",
      list([...latest.map(runItem), ...new Set(work.flatMap(({ notes }) => notes).map(inline))]),
      runs.length > latest.length && folded(
        `All ${runs.length} check runs`,
        list(runs.slice(-SHOWN_ITEMS).map((run) => `${timeOf(run.at)} ${runItem(run)}`)),
      ),
    ),
    section(
      "Review",
      list(
        settled.map(({ state, kind, message }) => `**${FINDING_STATES[state]}:** ${code(kind)}. ${inline(message)}`),
      ),
      ...report.reviews.slice(-SHOWN_ITEMS).map(({ subject, verdict, reasons }) =>
        paragraphs(`A reviewer ${verdict === "PASS" ? "passed" : "**failed**"} the ${subject}.`, quote(reasons))
      ),
      folded(
        `${plural(gone.length, "finding")} that later edits resolved`,
        list(gone.map(({ kind, message }) => `${code(kind)}: ${inline(message)}`)),
      ),
    ),
    section("Assumptions and answers", list(report.assumptions.map(inline))),
    section(undefined, folded(plural(calls.length, "held call"), list(heldCalls))),
    section("Not in this report", list(report.gaps.map(inline))),
    section(undefined, footer),
  ]);
}

/** A goal lists its steps, so the plan of each is folded. */
function planPart(work: ReportedWork, isOneOfSeveral: boolean, isFolded: boolean): Part {
  const item = ({ text, state, note }: ReportedItem) => `${BOXES[state]}${inline(note ? `${text} (${note})` : text)}`;
  const body = paragraphs(
    isOneOfSeveral && `**${workLabel(work)}:** ${inline(work.title)} (${work.standing.label})`,
    list(work.steps.map(item)),
    work.acceptance.length > 0 && `${acceptanceTitle(work)}:`,
    list(work.acceptance.map(item)),
  );
  return isFolded ? folded(`The plan of step ${work.step}`, body) : body;
}

function changePart({ label, title, isUndone, files }: ChangeGroup, isOneOfSeveral: boolean): string {
  return paragraphs(
    (isOneOfSeveral || isUndone) && `**${label}${isUndone ? ", undone" : ""}:** ${inline(clip(title, 100))}`,
    list(files.map((file) => `${code(file.path)} ${fileFacts(file)}`.trimEnd())),
  );
}

function runItem(run: ReportedRun): string {
  const { hasPassed, name, command, failures, output } = run;
  const what = command ? `${inline(name)} (${code(clip(command, 200))})` : inline(name);
  return lines(
    `${hasPassed ? SIGNS.good : SIGNS.bad}${what}: ${inline(runFacts(run))}`,
    ...failures.map(({ test }) => `  - ${inline(test)}`),
    output && block(clip(output, 600)).replace(/^/gm, "  "),
  );
}
