import { sleep } from "../../base/deadline.ts";
import { hasChangedSince } from "../../tree/changed.ts";
import { resolveChecks } from "../../evidence/resolve.ts";
import { checkStanding, treeOf } from "../../evidence/standing.ts";
import type { Cycle } from "../../model/cycle.ts";
import type { Facts } from "../../model/gates.ts";
import { parsePlan } from "../../model/plan.ts";
import { type Review, REVIEWS, reviewStanding } from "../../model/review.ts";
import type { Settings } from "../../settings/load.ts";
import { repositoryDocument } from "../../session/directory.ts";
import { readPlan } from "../../session/plans.ts";
import type { Session } from "../../session/session.ts";
import { unseenVisualEdits } from "../../session/visuals.ts";
import type { Document } from "../../state/document.ts";

/** Who asks, which decides where hashes are cached. */
export interface Asker {
  session: Session;
  caller: "hook" | "cli";
  settings?: Settings;
}

export function reviewsOf({ record, env }: Session): Document<{ reviews: Review[] }> {
  return repositoryDocument(record.launchFolder, env, "reviews.json", REVIEWS);
}

/** Everything that the gates judge. Hashing the source is the costly part, so it is done only `withSource`. */
export async function gatherFacts(
  { session, caller, settings }: Asker,
  cycle: Cycle,
  withSource: boolean,
): Promise<Facts> {
  const resolving = resolveChecks(cycle.root, session.env, session, settings);
  const [resolved, standing, { plan, review }] = await Promise.all([
    resolving,
    withSource ? checkStanding(treeOf(session, cycle.root, caller), resolving) : undefined,
    // After a pause, in which git is started, so that the two work side by side.
    sleep(0).then(() => reviewedPlan(session, cycle)),
  ]);
  return {
    cycle,
    ledger: session.work().ledger,
    plan,
    audit: resolved.audit,
    review,
    standing,
    isChanged: standing && await isChanged(session, cycle, standing.source),
    unseen: resolved.settings.workflow.visual_gate ? unseenVisualEdits(session, cycle.startedAt) : [],
  };
}

/** Another worktree can differ from the cycle's base before anybody has touched it, so git is asked as well. */
async function isChanged({ env }: Session, cycle: Cycle, source: string): Promise<boolean> {
  if (source === cycle.base) return false;
  const { root, origin = root, startedAt, commit } = cycle;
  return root === origin || await hasChangedSince(root, { at: startedAt, commit }, env);
}

function reviewedPlan(session: Session, cycle: Cycle): Pick<Facts, "plan" | "review"> {
  const plan = parsePlan(readPlan(session, cycle.id));
  return { plan, review: reviewStanding(reviewsOf(session).readOrEmpty().reviews, cycle.id, plan) };
}
