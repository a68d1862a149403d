import { BelayError } from "../base/errors.ts";
import { bullets, lines } from "../base/text.ts";
import { readReceipt } from "../evidence/receipts.ts";
import { treeOf } from "../evidence/standing.ts";
import { completeIfEarned, gatherGoalFacts, recordCriteria } from "../features/goals/facts.ts";
import { goalSummary } from "../features/goals/wording.ts";
import { criterionWants, type GoalFacts, isMet } from "../model/completion.ts";
import { checksWant } from "../model/gates.ts";
import { criteriaOf, type Goal, isOpenGoal } from "../model/goal.ts";
import type { Session } from "../session/session.ts";
import { followSession } from "../session/working_tree.ts";
import type { Command, CommandContext } from "./command.ts";
import { folderOfCommand, refuseIfTreeIsInDoubt, treeOfCommand } from "./place.ts";
import { rootSession, runForAgent, runPinnedChecks } from "./running.ts";
import { reportStanding } from "./standing.ts";

export const check: Command = {
  summary: "Run the checks and criteria that lack a pass on the present source",
  async run(context) {
    const session = context.session();
    const facts = await runWanting(context, session);
    const unmet = criteriaOf(facts.goal).filter((criterion) => criterion.run && !isMet(criterion, facts));
    const missing = [...unmet.map(criterionWants), ...checksWant(facts.standing)];
    return { ok: !missing.length, ...await reportStanding(context, session, undefined, missing) };
  },
};

export const done: Command = {
  summary: "Complete the goal, or hear every reason why not",
  async run(context) {
    const session = rootSession(context);
    requireGoal(context, session);
    await followSession(session, folderOfCommand(context, session));
    await refuseIfTreeIsInDoubt(context, session, "goal done");
    const missing = await completeIfEarned(session, await runWanting(context, session));
    const { goal } = session.work();
    const { json } = await reportStanding(context, session);
    if (goal && !missing.length) {
      return { text: goalSummary(goal), json: { ...json, complete: true, notes: goal.notes } };
    }
    const text = lines("Refused: the goal is not complete.", bullets(missing), `Next: ${json.next}`);
    return { ok: false, text, json: { ...json, complete: false, missing } };
  },
};

export function requireGoal(context: CommandContext, session: Session): Goal {
  const { goal } = session.work();
  if (goal && isOpenGoal(goal)) return goal;
  throw new BelayError(`No goal is open. Open one with: ${context.hint('goal start "<objective>"')}`);
}

async function runWanting(context: CommandContext, session: Session): Promise<GoalFacts> {
  requireGoal(context, session);
  const root = await treeOfCommand(context, session);
  const gather = () => gatherGoalFacts(session, { ...requireGoal(context, session), root }, "cli");
  const tree = treeOf(session, root, "cli");
  await runPinnedChecks(context, tree, "wanting");
  const facts = await gather();
  const commands = [];
  for (const { id, run } of criteriaOf(facts.goal).filter((criterion) => !isMet(criterion, facts))) {
    // A criterion is often one of the checks, whose run on this source serves both.
    const receipt = facts.standing.checks.find(({ command }) => command === run)?.receipt;
    if (receipt) await recordCriteria(session, readReceipt(tree.store, receipt, tree.root), run);
    else if (run !== undefined) commands.push({ name: `c${id}`, command: run });
  }
  if (commands.length && !facts.standing.obstacles.length) {
    await recordCriteria(session, await runForAgent(context, tree, commands, "goal check"));
  }
  return await gather();
}
