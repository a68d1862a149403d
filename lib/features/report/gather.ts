/** Builds a report from what the two stores hold. It runs no check. */
import { basename } from "@std/path/posix";
import { oneLine } from "../../base/text.ts";
import type { Catalogue } from "../../checkpoint/catalogue.ts";
import { HARNESS_TITLES } from "../../harness/names.ts";
import { hasOpenWork, HISTORY_LIMIT } from "../../model/work.ts";
import { changeGroups } from "./changes.ts";
import { assumptionsIn, callsIn, findingsIn, promptsIn, reviewsIn, runsIn } from "./facts.ts";
import { completeOpenRecord, presentChecks } from "./present.ts";
import type { Report } from "./report.ts";
import { noteGap, orGap, type ReportScope } from "./scope.ts";
import { shareable } from "./shareable.ts";
import { conclude, leadingRecord } from "./standing.ts";
import { timelineOf } from "./timeline.ts";
import { type TurnDiff, turnDiffs, vaultsOf } from "./turns.ts";
import { reportedWork } from "./work.ts";

const LONGEST_TITLE = 120;

export async function gatherReport(scope: ReportScope): Promise<Report> {
  const { session, focus, records, gaps } = scope;
  const skip = (error: unknown) => noteGap(gaps, error);
  await completeOpenRecord(scope).catch(skip);
  const vaults = orGap(gaps, () => vaultsOf(session)) ?? [];
  const catalogues = vaults.flatMap((vault) => orGap(gaps, () => vault.catalogue.read()) ?? []);
  const turns: TurnDiff[] = [];
  for (const vault of focus ? [] : vaults) turns.push(...await turnDiffs(vault, session.id).catch(skip) ?? []);

  const asked = promptsIn(scope);
  const changes = changeGroups(scope, turns, asked);
  const account = { asked, changes, runs: runsIn(scope), findings: findingsIn(scope), calls: callsIn(scope) };
  const present = hasLastWord(scope, catalogues) ? await presentChecks(scope).catch(skip) : undefined;
  const timeline = timelineOf(scope, account);
  const checkpoints = catalogues.flatMap(({ checkpoints }) => checkpoints)
    .filter(({ at, session }) => scope.owners.includes(session ?? "") && scope.covers(at));
  if (scope.history.length >= HISTORY_LIMIT) gaps.push(`The history keeps its latest ${HISTORY_LIMIT} entries.`);

  const startedAt = focus?.startedAt ?? session.record.startedAt;
  const title = (focus ?? leadingRecord(records))?.title ?? asked[0]?.text ?? "A session with no prompt";
  return shareable({
    subject: focus?.subject ?? "session",
    id: focus?.id ?? session.id,
    title: oneLine(shareable(title, session), LONGEST_TITLE),
    ...conclude(scope, account, present),
    project: basename(session.root()),
    branch: checkpoints.at(-1)?.branch,
    session: session.id,
    harness: HARNESS_TITLES[session.record.harness],
    startedAt,
    endedAt: Math.max(startedAt, timeline.at(-1)?.at ?? 0),
    ...account,
    work: records.map((record) => reportedWork(record, scope)),
    reviews: reviewsIn(scope),
    assumptions: assumptionsIn(scope),
    checkpoints: checkpoints.map(({ id, at, why }) => ({ id, at, why })),
    timeline,
    gaps,
  }, session);
}

/** Whether the tree is still this session's to answer for: it has open work, or no other has changed a file since. */
function hasLastWord({ session, state }: ReportScope, catalogues: Catalogue[]): boolean {
  const lastSessions = catalogues.flatMap(({ turns }) => turns.at(-1)?.session ?? []);
  return hasOpenWork(state) || lastSessions.every((id) => id === session.id);
}
