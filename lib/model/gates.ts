/** What each gate wants, as pure functions of facts that others gather. */
import { listed, quoted } from "../base/text.ts";
import { type Cycle, type Phase, PHASES } from "./cycle.ts";
import { type LedgerEntry, TOPICS } from "./interview.ts";
import type { Plan } from "./plan.ts";
import type { ReviewStanding } from "./review.ts";

export interface CheckState {
  name: string;
  command: string;
  /** On the present source. `accepted` is a failure that the user accepted. */
  state: "passed" | "accepted" | "failed" | "unrun";
  exitCode?: number;
  receipt?: string;
}

export interface CheckStanding {
  source: string;
  checks: CheckState[];
  obstacles: string[];
  notes: string[];
}

export interface Facts {
  cycle: Cycle;
  ledger: LedgerEntry[];
  plan: Plan;
  audit: boolean;
  review: ReviewStanding;
  /** Gathered only for the gates that judge the source. */
  standing?: CheckStanding;
  /** The source has changed since the cycle began. Gathered with `standing`. */
  isChanged?: boolean;
  /** Visual files edited since the agent last looked, where a setting makes that a gate. */
  unseen: string[];
}

export const NO_CHECKS =
  'No check is declared or detected. Declare one in belay.toml: `[checks]`, then `test = "<command>"`.';

const REVIEW_WANTS: Record<ReviewStanding, string[]> = {
  passed: [],
  wanted: ["A reviewer subagent, started during audit, must read the plan, edit nothing and end with `VERDICT: PASS`."],
  failed: ["The reviewer's FAIL stands. Revise the plan, then have a new reviewer read it."],
  voided: [
    "Acceptance has changed since the reviewer's PASS. Undo that, or have a new reviewer read the plan in audit.",
  ],
};

const GATES: Record<Phase, (facts: Facts) => string[]> = {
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
    ...(facts.standing?.checks.length ? [] : [NO_CHECKS]),
    ...(facts.standing ? checksWant(facts.standing) : []),
    ...looksWant(facts.unseen),
  ],
};

/** What the gate out of `phase` still wants. It passes when that is nothing. */
export function gateWants(phase: Phase, facts: Facts): string[] {
  return GATES[phase](facts);
}

export function reviewWants({ audit, cycle, review }: Facts): string[] {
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

export function checksWant({ checks, obstacles }: CheckStanding): string[] {
  return [
    ...obstacles,
    ...checks.flatMap(({ name, command, state, exitCode }) => {
      const check = `The check ${quoted(name)} (${quoted(command)})`;
      if (state === "unrun") return [`${check} has not run on the present source.`];
      return state === "failed" ? [`${check} failed with exit code ${exitCode}.`] : [];
    }),
  ];
}

/** A sentence that names the files, or none if there are none. */
export function naming(what: string, paths: string[]): string[] {
  return paths.length ? [`${what}: ${listed(paths.map((path) => quoted(path)), 10)}.`] : [];
}

export const looksWant = (unseen: string[]): string[] => naming("Look at what these render", unseen);
export const unseenNotes = (unseen: string[]): string[] => naming("Edited, but not looked at since", unseen);

/** What the user should hear about the checks when work is called done. */
export function checkNotes({ checks, notes }: CheckStanding): string[] {
  const accepted = checks.filter(({ state }) => state === "accepted");
  return [...notes, ...accepted.map(({ name }) => `The check ${quoted(name)} still fails; the user accepted that.`)];
}

export type Target = Phase | "done";

const ORDER: Target[] = [...PHASES, "done"];

export function following(phase: Phase, audit: boolean): Target {
  return phase === "plan" && !audit ? "build" : ORDER[ORDER.indexOf(phase) + 1] ?? "done";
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
