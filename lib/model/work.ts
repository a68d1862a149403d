import { once } from "../base/once.ts";
import type { Format } from "../state/document.ts";
import { checked, list, maybeText, object, optional, pushBounded, type Schema, table, text } from "../state/schema.ts";
import { type ClosedCycle, closedCycleSchema, type Cycle, cycleSchema } from "./cycle.ts";
import { type Goal, goalSchema, isOpenGoal } from "./goal.ts";
import { type LedgerEntry, ledgerEntrySchema } from "./interview.ts";
import { type Check, checkSchema } from "./pins.ts";

const MOVERS = ["agent", "user", "belay"] as const;

export type Mover = typeof MOVERS[number];

export interface HistoryEntry {
  at: number;
  by: Mover;
  text: string;
}

/** Something that the CLI could not write from inside a sandbox. It never carries a verdict, grant or override. */
export interface Request {
  kind: string;
  detail: Record<string, string>;
}

/** One session's workflow and its history, in one file of the project store so that they cannot disagree. */
export interface Work {
  cycle?: Cycle;
  /** The cycle that closed last. */
  closed?: ClosedCycle;
  goal?: Goal;
  ledger: LedgerEntry[];
  /** Why the agent waits for the user. */
  paused?: string;
  /** Checks declared after the session began, pinned from their first use. */
  addedChecks: Check[];
  /** The receipt that settled a subagent's missing evidence, by subagent. */
  resolved: Record<string, string>;
  /** The sessions that owned this work before, oldest first. Their pins and unsettled evidence still count. */
  formerOwners: string[];
  /** The session that took the cycle and goal over. */
  handedTo?: string;
  requests: Request[];
  history: HistoryEntry[];
}

/** The history is most of a file that every hook reads, so an entry is checked in one go and not copied. */
function isHistoryEntry(value: unknown): boolean {
  const entry = value as HistoryEntry | null;
  return typeof entry?.at === "number" && typeof entry.text === "string" && MOVERS.includes(entry.by);
}

const ledgerEntry = once(() => ledgerEntrySchema());

// The arrows put off building, and loading, a schema until a file has something for it.
export const workSchema = (): Schema<Work> =>
  object({
    cycle: optional(cycleSchema()),
    closed: optional((value) => closedCycleSchema()(value)),
    goal: optional((value) => goalSchema()(value)),
    ledger: list((value) => ledgerEntry()(value)),
    paused: maybeText,
    addedChecks: list(checkSchema()),
    resolved: table(text),
    formerOwners: list(text),
    handedTo: maybeText,
    requests: list(object({ kind: text, detail: table(text) })),
    history: list(checked<HistoryEntry>("an entry with at, by and text", isHistoryEntry)),
  });

export const WORK: Format<Work> = { version: 1, schema: () => workSchema() };

const HISTORY_LIMIT = 200;

export function emptyWork(): Work {
  return { ledger: [], addedChecks: [], resolved: {}, formerOwners: [], requests: [], history: [] };
}

export function addHistory(work: Work, by: Mover, text: string): void {
  pushBounded(work.history, { at: Date.now(), by, text }, HISTORY_LIMIT);
}

export function hasOpenWork(work: Work): boolean {
  return work.cycle !== undefined || isOpenGoal(work.goal);
}
