/** The sessions of a repository, and finding the one that a report is about. */
import type { Env } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { oneLine, plural, quoted } from "../../base/text.ts";
import { HARNESS_TITLES, type HarnessName } from "../../harness/names.ts";
import type { WorkRecord } from "../../model/work_record.ts";
import { possiblyBusySessions } from "../../session/directory.ts";
import type { Session } from "../../session/session.ts";
import { callsIn, promptsIn } from "./facts.ts";
import { orGap, type ReportScope, scopeOf } from "./scope.ts";
import { shareable } from "./shareable.ts";
import { leadingRecord, standingOfWork } from "./standing.ts";
import { turnsWithEdits, vaultsOf } from "./turns.ts";

export interface SessionSummary {
  id: string;
  harness: HarnessName;
  startedAt: number;
  title: string;
  /** Such as `verified`, `open, in build` or `3 turns changed files`. */
  standing: string;
  prompts: number;
  /** It did more than talk. */
  hasWorked: boolean;
  work: (Pick<WorkRecord, "id" | "subject" | "title"> & { standing: string })[];
}

/** The last to start comes first. */
export function sessionsAround(folder: string, env: Env): Session[] {
  return [...possiblyBusySessions(folder, env)].sort((a, b) => b.record.startedAt - a.record.startedAt);
}

export function summaryOf(session: Session): SessionSummary {
  const scope = scopeOf(session);
  const { records, state, history, gaps } = scope;
  const prompts = promptsIn({ ...scope, owners: [session.id] });
  const allTurns = orGap(gaps, () => vaultsOf(session).flatMap(turnsWithEdits)) ?? [];
  const turns = allTurns.filter((turn) => turn.session === session.id).length;
  const leading = leadingRecord(records);
  const withoutWork = state.handedTo ? "handed over" : turns ? `${plural(turns, "turn")} with edits` : "no changes";
  const standing = leading ? standingOfWork(leading, state).label : withoutWork;
  return shareable({
    id: session.id,
    harness: session.record.harness,
    startedAt: session.record.startedAt,
    title: oneLine(leading?.title ?? prompts[0]?.text ?? ""),
    standing: gaps.length && !leading ? "unreadable" : standing,
    prompts: prompts.length,
    hasWorked: history.length + turns + callsIn(scope).length > 0,
    work: records.map((record) => {
      const { id, subject, title } = record;
      return { id, subject, title, standing: standingOfWork(record, state).label };
    }),
  }, session);
}

/** For a session that has done nothing yet: the latest other one here that has. */
export function earlierWork(session: Session): SessionSummary | undefined {
  if (summaryOf(session).hasWorked) return undefined;
  for (const other of sessionsAround(session.record.launchFolder, session.env)) {
    const summary = summaryOf(other);
    if (summary.hasWorked) return summary;
  }
}

export function describeSession({ id, harness, title, standing }: SessionSummary): string {
  return `the session ${shortId(id)} (${HARNESS_TITLES[harness]}), ${title && `${quoted(title, 80)}: `}${standing}`;
}

/** Ids that begin with their time, as Codex's do, are told apart only after their first group. */
export function shortId(id: string): string {
  const isTimeOrdered = /^[\da-f]{8}-[\da-f]{4}-7/.test(id);
  return /^[\da-f-]{36}$/.test(id) ? id.slice(0, isTimeOrdered ? 13 : 8) : id;
}

/** `name` is `cycle` or `goal` for the latest one, or the start of the id of a session, cycle or goal. */
export function findScope(name: string, sessions: Session[]): ReportScope {
  const matches = new Map<string, Session>();
  for (const session of sessions) {
    const { records } = scopeOf(session);
    const latest = records.findLast(({ subject }) => subject === name);
    if (latest || session.id === name) return scopeOf(session, latest?.id);
    for (const { id } of [session, ...records]) {
      if (id.startsWith(name) && !matches.has(id)) matches.set(id, session);
    }
  }
  const [match, ...others] = matches;
  if (others.length) throw new BelayError(`More than one id starts with ${quoted(name)}. Give more of it.`);
  if (match) return scopeOf(match[1], match[0]);
  if (name === "cycle" || name === "goal") throw new BelayError(`No recent session here had a ${name}.`);
  throw new BelayError(`No session, cycle or goal here has an id that starts with ${quoted(name)}.`);
}
