/** What only the working tree can tell: how open work stands, and whether the checks have seen the present source. */
import { statOf } from "../../base/files.ts";
import { evidenceFor } from "../../evidence/evidence.ts";
import { gatherChangeFacts } from "../../evidence/work/change_facts.ts";
import { judgedWorkOf } from "../../evidence/work/judged_work.ts";
import { diffsSince } from "../../evidence/work/records.ts";
import { isPlanning } from "../../model/cycle.ts";
import type { CheckStatus } from "../../model/done.ts";
import type { ReportScope } from "./scope.ts";

/** Gives the record of the open cycle or goal its present diff and findings. */
export async function completeOpenRecord({ session, state, records }: ReportScope): Promise<void> {
  const work = judgedWorkOf(state);
  const record = records.find(({ id }) => id === work?.id);
  if (!work || !record || !statOf(work.root)) return;
  const reader = { session, caller: "cli" } as const;
  record.files = await diffsSince(reader, work);
  if (record.phase && isPlanning(record.phase)) return;
  const { isJudged, open, settled } = await gatherChangeFacts(reader, work);
  record.open = isJudged ? open : [...open, ...state.shownFindings ?? []];
  record.settled = settled;
}

export async function presentChecks({ session, state }: ReportScope): Promise<CheckStatus | undefined> {
  const root = judgedWorkOf(state)?.root ?? state.closed?.tree ?? session.root();
  return statOf(root) ? await evidenceFor({ session, caller: "cli" }, root).status() : undefined;
}
