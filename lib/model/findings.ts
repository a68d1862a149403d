import * as z from "zod/mini";

/** What a piece of work sets out to do. A refactor is the one kind that needs no check to fail without it. */
export const WORK_KINDS = ["fix", "feature", "refactor"] as const;
export type WorkKind = (typeof WORK_KINDS)[number];

export const FINDING_KINDS = [
  "tests-changed",
  "suppressed",
  "fitted",
  "unproved",
  "unshipped",
  "flaky",
  "failing",
  "untried",
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** An open question about a change, which keeps the work from ending as verified. */
export interface WorkFinding {
  kind: FindingKind;
  /** Relative to the root of the working tree. */
  path?: string;
  message: string;
}

export function workFindingSchema() {
  return z.object({ kind: z.enum(FINDING_KINDS), path: z.optional(z.string()), message: z.string() });
}

export type Settler = "reviewer" | "user";

/** Whose word settles each kind of finding. One that nobody can settle goes away only when it is mended. */
export const SETTLERS: Record<FindingKind, readonly Settler[]> = {
  "tests-changed": ["reviewer", "user"],
  suppressed: ["reviewer", "user"],
  fitted: ["reviewer", "user"],
  unproved: ["user"],
  unshipped: [],
  flaky: ["user"],
  failing: [],
  untried: ["user"],
};

export function canSettle(settler: Settler, finding: Pick<WorkFinding, "kind">): boolean {
  return SETTLERS[finding.kind].includes(settler);
}

export function settledFindingSchema() {
  return z.extend(workFindingSchema(), { by: z.enum(["reviewer", "user"]) });
}

export interface SettledFinding extends WorkFinding {
  by: Settler;
}
