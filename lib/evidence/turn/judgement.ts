/** Where the judgement of a turn is kept. It asks for no proof, so no gate of a cycle or goal may find it. */
import type { Baseline } from "../../model/baseline.ts";
import type { TreeEvidence } from "../evidence.ts";
import { type Judgement, storedJudgement, storeJudgement } from "../judge/judgement.ts";

export const TURN_KIND = "fix";

const keyOf = (baseline: Baseline) => ({ ...baseline, isOfTurn: true });

export function storedTurnJudgement(evidence: TreeEvidence, baseline: Baseline): Promise<Judgement | undefined> {
  return storedJudgement(evidence, keyOf(baseline), TURN_KIND);
}

export function storeTurnJudgement(evidence: TreeEvidence, baseline: Baseline, judgement: Judgement): Promise<void> {
  return storeJudgement(evidence, keyOf(baseline), judgement);
}
