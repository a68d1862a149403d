/** Builds a report from what the two stores hold. It runs no check. */
import { basename } from "@std/path/posix";
import { oneLine } from "../../base/text.ts";
import type { Catalogue, Checkpoint, Turn } from "../../checkpoint/catalogue.ts";
import { HARNESS_TITLES } from "../../harness/names.ts";
import { hasOpenWork, HISTORY_LIMIT } from "../../model/work.ts";
import type { Session } from "../../session/session.ts";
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
  const account = {
    asked,
    changes,
    runs: runsIn(scope),
    findings: findingsIn(scope, asked, changes),
    calls: callsIn(scope),
  };
  const status = await presentChecks(scope).catch(skip);
  const present = status && { ...status, isOwn: hasOpenWork(scope.state) || isLastToEdit(session, catalogues) };
  const timeline = timelineOf(scope, account);
  const checkpoints = catalogues.flatMap((catalogue) => checkpointsIn(scope, catalogue));
  const isShared = records.some(({ outcome }) => !outcome) && !isLastToEdit(session, catalogues);
  if (isShared) gaps.push("Open work is compared with the present tree, which another session has edited since.");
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

function isLastToEdit({ id }: Session, catalogues: Catalogue[]): boolean {
  return catalogues.every(({ turns }) => (turns.at(-1)?.session ?? id) === id);
}

/** A turn can start from a checkpoint that an earlier session took of the same files. */
function checkpointsIn({ owners, covers }: ReportScope, { checkpoints, turns }: Catalogue): Checkpoint[] {
  const isOwn = ({ at, session }: Checkpoint | Turn) => owners.includes(session ?? "") && covers(at);
  return checkpoints.flatMap((checkpoint) => {
    if (isOwn(checkpoint)) return checkpoint;
    const turn = turns.find((turn) => turn.start === checkpoint.id && isOwn(turn));
    return turn ? { ...checkpoint, at: turn.at, why: turn.why } : [];
  });
}
