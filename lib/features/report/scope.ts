/** Which part of the stores a report is about. */
import { BelayError } from "../../base/errors.ts";
import { workRecordDocument } from "../../evidence/work/records.ts";
import type { HistoryEntry } from "../../model/history.ts";
import { emptyWork, type Work } from "../../model/work.ts";
import { BLANK_RECORD, recordOfCycle, recordOfGoal, type WorkRecord } from "../../model/work_record.ts";
import type { Session } from "../../session/session.ts";

export interface ReportScope {
  session: Session;
  state: Work;
  /** The cycle or goal that was asked for. Without one, it is the whole session. */
  focus?: WorkRecord;
  /** The cycles and goals in it, oldest first. */
  records: WorkRecord[];
  /** The sessions that worked on it. */
  owners: string[];
  history: HistoryEntry[];
  covers(at: number): boolean;
  gaps: string[];
}

/** `workId` is that of one of the session's cycles or goals. */
export function scopeOf(session: Session, workId?: string): ReportScope {
  const gaps: string[] = [];
  const state = orGap(gaps, () => session.work()) ?? emptyWork();
  const all = recordsOf(session, state, gaps);
  const focus = all.find(({ id }) => id === workId);
  const records = focus ? all.filter(({ id, goal }) => id === focus.id || goal === focus.id) : all;
  const owners = [...new Set([...records.flatMap(({ formerOwners }) => formerOwners), session.id])];
  const { startedAt = 0, endedAt = Infinity } = focus ?? {};
  const covers = (at: number) => at >= startedAt && at <= endedAt;
  return {
    session,
    state,
    focus,
    records,
    owners,
    history: state.history.filter(({ at }) => covers(at)),
    covers,
    gaps,
  };
}

/** What cannot be read is named in the report, which shows the rest. */
export function orGap<T>(gaps: string[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    return noteGap(gaps, error);
  }
}

export function noteGap(gaps: string[], error: unknown): undefined {
  if (!(error instanceof BelayError)) throw error;
  if (!gaps.includes(error.message)) gaps.push(error.message);
}

function recordsOf(session: Session, state: Work, gaps: string[]): WorkRecord[] {
  const { cycle, closed, goal, history } = state;
  const records = new Map<string, WorkRecord>();
  // These two stand in where no record was kept, as in format 1.
  if (goal) records.set(goal.id, recordOfGoal(goal, state));
  if (closed) {
    const { id, task: title, kind, outcome, notes, findings: open = [], at: endedAt } = closed;
    const startedAt = history.findLast(({ at, text }) => at <= endedAt && text.startsWith("Opened a cycle"))?.at;
    const facts = { id, title, kind, outcome, notes, open, endedAt, startedAt: startedAt ?? endedAt };
    records.set(id, { ...BLANK_RECORD, subject: "cycle", ...facts });
  }

  const ids = new Set([...records.keys(), ...history.flatMap(({ work }) => work ?? [])]);
  for (const id of ids) {
    const record = orGap(gaps, () => workRecordDocument(session, id).read()) ?? records.get(id);
    if (record) records.set(id, record);
    // The first cycles of a long goal have dropped out of the history.
    for (const step of record?.steps ?? []) if (step.cycle) ids.add(step.cycle);
  }
  if (cycle) records.set(cycle.id, recordOfCycle(cycle, state));
  return [...records.values()].sort((a, b) => a.startedAt - b.startedAt);
}
