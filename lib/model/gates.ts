/** What each gate wants, as pure functions of facts that others gather. */
import { quoted } from "../base/text.ts";
import { type AcceptanceRun, acceptanceWants } from "./acceptance.ts";
import { type ChangeFacts, changeWants } from "./change.ts";
import { type Cycle, type Phase, PHASES } from "./cycle.ts";
import { type CheckStatus, missingLooks, NO_CHECKS } from "./done.ts";
import { type LedgerEntry, TOPICS } from "./interview.ts";
import type { Plan } from "./plan.ts";
import type { ReviewState } from "./review.ts";

/** Everything that the gates of a cycle judge. */
export interface CycleFacts {
  cycle: Cycle;
  ledger: LedgerEntry[];
  plan: Plan;
  audit: boolean;
  review: ReviewState;
  /** Gathered only for the gates that judge the source. */
  checkStatus?: CheckStatus;
  /** The source has changed since the cycle began. Gathered with `checkStatus`. */
  isChanged?: boolean;
  /** Gathered with `checkStatus`. */
  change?: ChangeFacts;
  /** The commands in Acceptance, on the present source. Gathered with `checkStatus`. */
  acceptance?: AcceptanceRun[];
  /** Visual files edited since the agent last looked, where a setting makes that a gate. */
  unseen: string[];
}

const REVIEW_WANTS: Record<ReviewState, string[]> = {
  passed: [],
  wanted: ["A reviewer subagent, started during audit, must read the plan, edit nothing and end with `VERDICT: PASS`."],
  failed: ["The reviewer's FAIL stands. Revise the plan, then have a new reviewer read it."],
  voided: [
    "Acceptance has changed since the reviewer's PASS. Undo that, or have a new reviewer read the plan in audit.",
  ],
};

const GATES: Record<Phase, (facts: CycleFacts) => string[]> = {
  interview: ({ ledger }) => interviewWants(ledger),
  plan: ({ plan }) => [
    ...(plan.steps.length ? [] : ["The plan needs a list of real steps under `## Steps`."]),
    ...(plan.acceptance.length ? [] : ["The plan needs a list of checkable items under `## Acceptance`."]),
  ],
  audit: (facts) => [...GATES.plan(facts), ...reviewWants(facts)],
  build: (facts) => [
    ...reviewWants(facts),
    ...(facts.isChanged ? [] : ["The source is as it was when the cycle began. Make the change."]),
  ],
  check: (facts) => [
    ...reviewWants(facts),
    ...evidenceWants(facts),
    ...acceptanceWants(facts.acceptance ?? []),
    ...missingLooks(facts.unseen),
  ],
};

/** What the gate out of `phase` still wants. It passes when that is nothing. */
export function gateWants(phase: Phase, facts: CycleFacts): string[] {
  return GATES[phase](facts);
}

/** A goal has its criteria, but only checks can vouch for a cycle, so it needs at least one. */
export function evidenceWants({ checkStatus, change }: CycleFacts): string[] {
  if (!checkStatus || !change) return [NO_CHECKS];
  const missing = changeWants(checkStatus, change);
  return checkStatus.checks.length ? missing : [NO_CHECKS, ...missing];
}

export function reviewWants({ audit, cycle, review }: CycleFacts): string[] {
  return audit && !cycle.overridden.includes("audit") ? REVIEW_WANTS[review] : [];
}

export function interviewWants(ledger: LedgerEntry[]): string[] {
  const settled = ledger.filter(({ kind, answer }) => kind === "assumption" || (kind === "question" && answer));
  return [
    ...TOPICS.filter((topic) => !settled.some((entry) => entry.topic === topic))
      .map((topic) => `The topic "${topic}" needs an answer or an assumption.`),
    ...ledger.filter(({ kind, answer }) => kind === "contradiction" && !answer)
      .map(({ id, text }) => `Contradiction ${id} is open: ${quoted(text)}.`),
  ];
}

export type Target = Phase | "done";

const ORDER: Target[] = [...PHASES, "done"];

export function targetAfter(phase: Phase, audit: boolean): Target {
  if (phase === "plan" && !audit) return "build";
  return ORDER[ORDER.indexOf(phase) + 1] ?? "done";
}

/** The phases whose gates lie on the way. There are none on the way back. */
export function gatesBetween(from: Phase, to: Target): Phase[] {
  return PHASES.slice(ORDER.indexOf(from), ORDER.indexOf(to));
}

/** The move that a word or its first letter names. */
export function parseMove(word: string): Target | "status" | "reset" | undefined {
  const name = word.toLowerCase();
  if (name === "status" || name === "reset") return name;
  return name === "idle" ? "reset" : ORDER.find((target) => target === name || target[0] === name);
}
