import { bullets, lines } from "../base/text.ts";

export const SEVERITIES = ["block", "halt-and-report", "advisory"] as const;

/** `block` refuses a call, `halt-and-report` holds it until the user agrees, and `advisory` runs it with a note. */
export type Severity = typeof SEVERITIES[number];

/** A fact of structure: a parsed command, a resolved path, the tool itself, or the state of a file or repository. */
export type StructuralEvidence = { command: string } | { path: string } | { tool: string } | { state: string };

/** A pattern matched. Whether that means anything is a question for a reviewer. */
export interface TextEvidence {
  match: string;
  question: string;
}

export interface FindingText {
  /** The id of the rule. */
  rule: string;
  happened: string;
  why: string;
  /** What the agent must tell the user. */
  report: [string, ...string[]];
  /** What the agent must wait for or do. */
  next: string;
  /** One line for the user. */
  summary: string;
}

export type Finding =
  & FindingText
  & { kind: "finding" }
  & (
    | { severity: "block"; evidence: StructuralEvidence }
    | { severity: "halt-and-report" | "advisory"; evidence: StructuralEvidence | TextEvidence }
  );

export function block(finding: FindingText & { evidence: StructuralEvidence }): Finding {
  return { kind: "finding", severity: "block", ...finding };
}

export function haltAndReport(finding: FindingText & { evidence: StructuralEvidence | TextEvidence }): Finding {
  return { kind: "finding", severity: "halt-and-report", ...finding };
}

export function advise(finding: FindingText & { evidence: StructuralEvidence | TextEvidence }): Finding {
  return { kind: "finding", severity: "advisory", ...finding };
}

const HEADLINES: Record<Severity, string> = {
  "block": "Belay refused this call",
  "halt-and-report": "Belay is holding this call for the user",
  "advisory": "Belay's note on this call",
};

/** A finding as the model reads it. */
export function renderFinding({ severity, rule, happened, why, report, next }: Finding): string {
  return lines(
    `${HEADLINES[severity]} (${severity}: ${rule}). ${happened}`,
    `Why: ${why}`,
    report.length === 1 ? `Tell the user: ${report[0]}` : `Tell the user:\n${bullets(report)}`,
    `Next: ${next}`,
  );
}
