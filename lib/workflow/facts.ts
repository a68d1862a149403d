import { resolveChecks } from "../checks/resolve.ts";
import { checkStanding, treeOf } from "../checks/standing.ts";
import type { Cycle } from "../model/cycle.ts";
import type { Facts } from "../model/gates.ts";
import { parsePlan } from "../model/plan.ts";
import { type Review, REVIEWS, reviewStanding } from "../model/review.ts";
import { repositoryDocument } from "../session/directory.ts";
import { readPlan } from "../session/plans.ts";
import type { Session } from "../session/session.ts";
import { unseenVisualEdits } from "../session/visuals.ts";
import type { Document } from "../state/document.ts";

/** Who asks, which decides where hashes are cached. */
export interface Asker {
  session: Session;
  caller: "hook" | "cli";
}

export function reviewsOf({ record, env }: Session): Document<{ reviews: Review[] }> {
  return repositoryDocument(record.launchFolder, env, "reviews.json", REVIEWS);
}

/** Everything that the gates judge. Hashing the source is the costly part, so it is done only `withSource`. */
export async function gatherFacts({ session, caller }: Asker, cycle: Cycle, withSource: boolean): Promise<Facts> {
  const resolving = resolveChecks(cycle.root, session.env, session);
  const [resolved, standing] = await Promise.all([
    resolving,
    withSource ? checkStanding(treeOf(session, cycle.root, caller), resolving) : undefined,
  ]);
  const plan = parsePlan(readPlan(session, cycle.id));
  return {
    cycle,
    ledger: session.work().ledger,
    plan,
    audit: resolved.audit,
    review: reviewStanding(reviewsOf(session).readOrEmpty().reviews, cycle.id, plan),
    standing,
    unseen: resolved.settings.workflow.visual_gate ? unseenVisualEdits(session, cycle.startedAt) : [],
  };
}
