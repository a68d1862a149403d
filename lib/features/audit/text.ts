import { lines, listed, oneLine, plural } from "../../base/text.ts";
import type { AuditReport } from "./audit.ts";
import { type AuditFinding, type AuditSeverity, SEVERITIES, type SourceLine } from "./finding.ts";
import { append } from "./lists.ts";

const COLOURS = { error: "red", warning: "yellow", note: "dim" } as const;
const LINE_LIMIT = 600;

type Paint = (colour: typeof COLOURS[AuditSeverity], text: string) => string;

export function countsOf(findings: AuditFinding[]): Record<AuditSeverity, number> {
  const count = (severity: AuditSeverity) => findings.filter((finding) => finding.severity === severity).length;
  return { error: count("error"), warning: count("warning"), note: count("note") };
}

/** Names and messages hold a stranger's text, so each is kept to one printable line. */
export function renderText(report: AuditReport, paint: Paint): string {
  const findings = report.findings.map((finding) => renderFinding(finding, paint));
  return [...findings, lines(...renderSkipped(report), renderSummary(report))].join("\n\n");
}

function renderFinding(finding: AuditFinding, paint: Paint): string {
  const { severity, rule, harnesses, message, fix, also } = finding;
  const others = also.map((place) => place.file === finding.file ? `line ${place.line}` : renderPlace(place));
  const where = harnesses.length ? ` (${harnesses.join(", ")})` : "";
  return lines(
    `${renderPlace(finding)}: ${paint(COLOURS[severity], severity)} ${rule}${where}`,
    `  ${oneLine(message, LINE_LIMIT)}`,
    `  Fix: ${oneLine(fix, LINE_LIMIT)}`,
    others.length > 0 && `  Also at ${listed(others, 8)}.`,
  );
}

function renderPlace({ file, line }: SourceLine): string {
  return `${oneLine(file, LINE_LIMIT)}:${line}`;
}

function renderSkipped({ notAnalysed }: AuditReport): string[] {
  const byReason = new Map<string, string[]>();
  for (const { subject, reason } of notAnalysed) append(byReason, oneLine(reason), oneLine(subject));
  return [...byReason].map(([reason, subjects]) => `Not analysed (${reason}): ${listed(subjects, 12)}`);
}

function renderSummary({ folder, configs, scripts, findings }: AuditReport): string {
  if (!configs.length && !findings.length) return `No hooks found in ${oneLine(folder, LINE_LIMIT)}.`;
  const counts = countsOf(findings);
  const handlers = configs.reduce((sum, config) => sum + config.handlers, 0);
  const result = findings.length
    ? SEVERITIES.map((severity) => plural(counts[severity], severity)).join(", ")
    : "no findings";
  const analysed = plural(scripts.length, "script");
  return `Audited ${plural(handlers, "handler")} in ${plural(configs.length, "config")} and ${analysed}: ${result}.`;
}
