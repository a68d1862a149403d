/** What `belay check` does after the checks, outside a cycle. Hooks run nothing, so Stop reads what this stores. */
import { evidenceFor, type WorkCommand } from "../../evidence/evidence.ts";
import { judgeChange } from "../../evidence/judge/judge.ts";
import { turnChange } from "../../evidence/turn/change.ts";
import { gatherTurnFacts, type TurnFacts } from "../../evidence/turn/facts.ts";
import { storeTurnJudgement, TURN_KIND } from "../../evidence/turn/judgement.ts";
import { isPlainTurn } from "../../evidence/turn/start.ts";
import { noteFindings } from "../../evidence/work/judge_work.ts";

/** Compares the checks that have run on the present source with the tree at the user's prompt. */
export async function compareTurn(command: WorkCommand, root: string): Promise<TurnFacts | undefined> {
  const { session, runner, progress } = command;
  const evidence = evidenceFor(command, root);
  const { settings, obstacles } = await evidence.checks();
  if (obstacles.length || !isPlainTurn(session, settings)) return undefined;
  const baseline = (await turnChange(session, evidence))?.comparison?.baseline;
  const only = (await evidence.status()).checks.filter(({ state }) => state !== "unrun").map(({ name }) => name);
  if (!baseline || !only.length) return undefined;
  const options = { evidence, baseline, kind: TURN_KIND, runner, progress, wantsProof: false, only } as const;
  const judgement = await judgeChange(options);
  await storeTurnJudgement(evidence, baseline, judgement);
  await noteFindings(session, judgement.findings);
  return await gatherTurnFacts(session, evidence);
}
