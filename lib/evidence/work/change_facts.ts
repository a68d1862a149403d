/** What is known about the change of a cycle or goal. It runs nothing, so hooks can ask. */
import type { Env } from "../../base/env.ts";
import { quoted } from "../../base/text.ts";
import type { ChangeFacts } from "../../model/change.ts";
import { type CheckStatus, missingEvidence } from "../../model/done.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { effectsOf } from "../../shell/call.ts";
import { mayChangeFiles } from "../../shell/harmless.ts";
import { isAcceptedFailure } from "../accepted.ts";
import { evidenceFor, type EvidenceReader, type TreeEvidence } from "../evidence.ts";
import { type Judgement, storedJudgement } from "../judge/judgement.ts";
import type { JudgedWork } from "./judged_work.ts";
import { applySettlements } from "./settlements.ts";
import { baselineIn } from "./starting_point.ts";

type Conclusions = Pick<Judgement, "findings" | "newFailures" | "notes">;

const NOTHING_FOUND: Conclusions = { findings: [], newFailures: [], notes: [] };

const NO_BASELINE: WorkFinding = {
  kind: "untried",
  message: "The cycle began before Belay kept baselines, and neither a checkpoint nor a commit shows that tree.",
};

export async function gatherChangeFacts(reader: EvidenceReader, work: JudgedWork): Promise<ChangeFacts> {
  const evidence = evidenceFor(reader, work.root);
  const status = await evidence.status();
  const { settings, acceptedFailures } = await evidence.checks();
  const judgement = await conclusionsOn(evidence, work);
  const { findings, newFailures, notes } = judgement ?? NOTHING_FOUND;

  const unaccepted = newFailures.filter((failure) => !isAcceptedFailure(acceptedFailures, failure, status.source));
  const accepted = judgement && !unaccepted.length ? acceptedAsFindings(status, findings) : [];
  const isProved = findings.some(({ kind }) => kind === "unproved") &&
    await isProvedByCriterion(work, status.source, evidence.tree.env);
  const all = [
    ...work.carried?.open ?? [],
    ...findings.filter(({ kind }) => kind !== "unproved" || !isProved),
    ...accepted,
    ...work.start?.isLate ? [NO_BASELINE] : [],
  ];
  const { open, settled, review } = applySettlements(reader.session, work.id, status.source, all);
  const asksAlways = work.needsReview || settings.workflow.review === "always";
  return {
    isJudged: judgement !== undefined,
    open,
    settled: [...work.carried?.settled ?? [], ...settled],
    newFailures: unaccepted,
    notes,
    review,
    needsReview: asksAlways && !hasNothingToJudge(work, status),
  };
}

/** A criterion that only looks at files, as `grep` does, shows that the change was written and not that it works. */
async function isProvedByCriterion({ turnedGreen = [], root }: JudgedWork, source: string, env: Env): Promise<boolean> {
  for (const { command } of turnedGreen.filter((criterion) => criterion.source === source)) {
    const effects = await effectsOf({ kind: "shell", name: "criterion", input: {}, command, cwd: root }, env);
    const runsProgram = mayChangeFiles({ ...effects, writes: [] }, env);
    if (runsProgram) return true;
  }
  return false;
}

/** A goal's cycles have been judged, so the goal itself answers only for what came after the last one. */
export function hasNothingToJudge({ isGoal, start }: JudgedWork, { source }: CheckStatus): boolean {
  return isGoal && (!start || start.source === source);
}

async function conclusionsOn(evidence: TreeEvidence, work: JudgedWork): Promise<Conclusions | undefined> {
  const status = await evidence.status();
  const hasRunAll = status.checks.every(({ state }) => state !== "unrun");
  if (status.obstacles.length || !hasRunAll) return undefined;
  const isGreen = status.checks.every(({ state }) => state === "passed");
  if (isGreen && hasNothingToJudge(work, status)) return NOTHING_FOUND;
  if (work.start) return await storedJudgement(evidence, await baselineIn(evidence.tree, work.start), work.kind);
  return work.isGoal && !missingEvidence(status).length ? NOTHING_FOUND : undefined;
}

/** Work with a failing check is never verified, even if the user accepted the failure. */
function acceptedAsFindings({ checks }: CheckStatus, findings: WorkFinding[]): WorkFinding[] {
  if (findings.some(({ kind }) => kind === "failing")) return [];
  const failing = checks.filter(({ state }) => state === "accepted" || state === "failed");
  return failing.map(({ name }) => ({ kind: "failing", message: `The check ${quoted(name)} fails.` }));
}
