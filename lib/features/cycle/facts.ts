import { acceptanceRuns } from "../../evidence/acceptance.ts";
import { evidenceFor, type EvidenceReader } from "../../evidence/evidence.ts";
import { gatherChangeFacts } from "../../evidence/work/change_facts.ts";
import { judgedCycle } from "../../evidence/work/judged_work.ts";
import type { Cycle } from "../../model/cycle.ts";
import type { CycleFacts } from "../../model/gates.ts";
import { parsePlan } from "../../model/plan.ts";
import { type Review, REVIEWS, reviewStateOf } from "../../model/review.ts";
import { repositoryDocument } from "../../session/directory.ts";
import { readPlan } from "../../session/plans.ts";
import type { Session } from "../../session/session.ts";
import { unseenVisualEdits } from "../../session/visuals.ts";
import type { Document } from "../../state/document.ts";
import { hasChangedSince } from "../../tree/changed.ts";

export function reviewsOf({ record, env }: Session): Document<{ reviews: Review[] }> {
  return repositoryDocument(record.launchFolder, env, "reviews.json", REVIEWS);
}

/** Everything that the gates judge. Hashing the source is the costly part, so it is done only `withSource`. */
export async function gatherCycleFacts(reader: EvidenceReader, cycle: Cycle, withSource: boolean): Promise<CycleFacts> {
  const { session } = reader;
  const evidence = evidenceFor(reader, cycle.root);
  const checkStatus = withSource ? await evidence.status() : undefined;
  const { audit, settings } = await evidence.checks();
  const plan = parsePlan(readPlan(session, cycle.id));
  const { reviews } = reviewsOf(session).readOrEmpty();
  return {
    cycle,
    ledger: session.work().ledger,
    plan,
    audit,
    review: reviewStateOf(reviews, cycle.id, plan),
    checkStatus,
    change: checkStatus && await gatherChangeFacts(reader, judgedCycle(cycle)),
    isChanged: checkStatus && await isChanged(session, cycle, checkStatus.source),
    acceptance: checkStatus && await acceptanceRuns(evidence, plan),
    unseen: settings.workflow.visual_gate ? unseenVisualEdits(session, cycle.startedAt) : [],
  };
}

/** Another worktree can differ from the cycle's base before anybody has touched it, so git is asked as well. */
async function isChanged({ env }: Session, cycle: Cycle, source: string): Promise<boolean> {
  if (source === cycle.base) return false;
  const { root, origin = root, startedAt, commit } = cycle;
  return root === origin || await hasChangedSince(root, { at: startedAt, commit }, env);
}
