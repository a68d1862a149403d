import { HARNESS_NAMES, HARNESS_TITLES, type HarnessName } from "../../harness/names.ts";
import type { RuleId } from "./rules.ts";

/** `error`: something is broken now. `warning`: it breaks in some setting, or breaks the project's own convention. */
export const SEVERITIES = ["error", "warning", "note"] as const;

export type AuditSeverity = typeof SEVERITIES[number];

export interface SourceLine {
  /** Relative to the audited folder. */
  file: string;
  line: number;
}

/** One sighting of a fault. */
export interface Fault extends SourceLine {
  rule: RuleId;
  severity: AuditSeverity;
  harnesses: HarnessName[];
  /** What is wrong, and why it matters. */
  message: string;
  fix: string;
  /** Sightings in different files are one finding. By default only those in the same file are. */
  spansFiles?: boolean;
}

/** One cause, at the first place where it shows. */
export interface AuditFinding extends Omit<Fault, "spansFiles"> {
  also: SourceLine[];
}

/** Joins the faults that say the same thing, and orders the findings by severity and place. */
export function mergeFaults(faults: Fault[]): AuditFinding[] {
  const findings = new Map<string, AuditFinding>();
  for (const { spansFiles, ...fault } of faults.toSorted(byPlace)) {
    const cause = JSON.stringify([fault.rule, fault.severity, fault.message, spansFiles || fault.file]);
    const finding = findings.get(cause) ?? { ...fault, also: [] };
    findings.set(cause, finding);
    const seen = [...finding.harnesses, ...fault.harnesses];
    finding.harnesses = HARNESS_NAMES.filter((name) => seen.includes(name));
    if (byPlace(finding.also.at(-1) ?? finding, fault) !== 0) finding.also.push({ file: fault.file, line: fault.line });
  }
  return [...findings.values()].sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

export function titlesOf(harnesses: readonly HarnessName[]): string {
  return [...new Set(harnesses)].map((name) => HARNESS_TITLES[name]).join(" and ");
}

function byPlace(a: SourceLine, b: SourceLine): number {
  if (a.file === b.file) return a.line - b.line;
  return a.file < b.file ? -1 : 1;
}
