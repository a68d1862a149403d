/** What `belay goal start`, `check` and `done` do. */
import { randomId } from "../../base/digest.ts";
import { BelayError } from "../../base/errors.ts";
import { evidenceFor, type WorkCommand } from "../../evidence/evidence.ts";
import { readReceipt } from "../../evidence/receipts.ts";
import type { NamedCommand } from "../../evidence/run_command.ts";
import { judgeWork } from "../../evidence/work/judge_work.ts";
import { judgedGoal } from "../../evidence/work/judged_work.ts";
import { startingPointFor } from "../../evidence/work/starting_point.ts";
import { type GoalFacts, isMet, unmetCriterionText } from "../../model/completion.ts";
import { missingEvidence } from "../../model/done.ts";
import { criteriaOf, type Criterion, type Goal, isOpenGoal } from "../../model/goal.ts";
import { nextStep } from "../../model/moves.ts";
import { folderOfCommand, refuseIfTreeIsInDoubt, treeOfCommand } from "../../session/command_tree.ts";
import type { Session } from "../../session/session.ts";
import { noteTestFiles } from "../../session/test_files.ts";
import { followSession } from "../../session/working_tree.ts";
import { startGoal } from "./changes.ts";
import { completeIfEarned, gatherGoalFacts, recordCriteria } from "./facts.ts";

/** The open goal. With none, the error says how to open one. */
export function requireGoal(session: Session, hint: (words: string) => string): Goal {
  const { goal } = session.work();
  if (goal && isOpenGoal(goal)) return goal;
  throw new BelayError(`No goal is open. Open one with: ${hint('goal start "<objective>"')}`);
}

export async function beginGoal(command: WorkCommand, objective: string): Promise<Goal> {
  const { session, cwd } = command;
  const id = randomId();
  const root = await followSession(session, folderOfCommand(session, cwd));
  const evidence = evidenceFor(command, root);
  const start = await startingPointFor(session, evidence);
  const source = await evidence.source();
  const files = await source.files();
  const earlier = session.work().goal;
  await noteTestFiles(session, id, files.keys(), earlier?.status === "abandoned" ? earlier.id : undefined);
  return await session.updateWork((work) => startGoal(work, { id, objective, root, start }));
}

/** Runs a new criterion's command, so that it can be seen to fail before the work is done. Gives whether it did. */
export async function tryCriterion(command: WorkCommand, { id, run }: Criterion & { run: string }): Promise<boolean> {
  const { session, cwd, runner } = command;
  const evidence = evidenceFor(command, await treeOfCommand(session, cwd));
  const receipt = await evidence.run(runner, [{ name: `c${id}`, command: run }], "goal check");
  await recordCriteria(session, receipt);
  return receipt.results.some(({ exitCode }) => exitCode !== 0);
}

/** Runs the checks and criteria that lack a pass, and gives those that still do. */
export async function checkGoal(command: WorkCommand): Promise<string[]> {
  const facts = await runWhatLacksAPass(command);
  return [...unmetCommands(facts).map(unmetCriterionText), ...missingEvidence(facts.checkStatus)];
}

/** Completes the goal, or gives every reason why it is not complete. */
export async function finishGoal(command: WorkCommand, why?: string): Promise<string[]> {
  const { session, cwd, hint } = command;
  requireGoal(session, hint);
  await followSession(session, folderOfCommand(session, cwd));
  await refuseIfTreeIsInDoubt(session, cwd, hint("goal done"));
  return await completeIfEarned(command, await runWhatLacksAPass(command), why);
}

/** Gives the facts as they are afterwards. */
async function runWhatLacksAPass(command: WorkCommand): Promise<GoalFacts> {
  const { session, cwd, hint, runner } = command;
  requireGoal(session, hint);
  const root = await treeOfCommand(session, cwd);
  const evidence = evidenceFor(command, root);
  const presentFacts = () => gatherGoalFacts(command, { ...requireGoal(session, hint), root });

  await evidence.runChecks(runner, "lacking");
  const facts = await presentFacts();
  const { checks, obstacles } = facts.checkStatus;
  const toRun: NamedCommand[] = [];
  for (const { id, run } of unmetCommands(facts)) {
    // A criterion is often one of the checks, whose run on this source serves both.
    const receipt = checks.find((check) => check.command === run)?.receipt;
    if (receipt) await recordCriteria(session, readReceipt(evidence.tree.store, receipt, root), run);
    else toRun.push({ name: `c${id}`, command: run });
  }
  if (toRun.length && !obstacles.length) await recordCriteria(session, await evidence.run(runner, toRun, "goal check"));
  // While steps are left, their cycles judge the change.
  if (!facts.work.cycle && !nextStep(facts.work)) await judgeWork(command, judgedGoal(facts.goal));
  return await presentFacts();
}

/** The criteria with a command that has not passed on the present source. */
function unmetCommands(facts: GoalFacts): (Criterion & { run: string })[] {
  const unmet = criteriaOf(facts.goal).filter((criterion) => !isMet(criterion, facts));
  return unmet.flatMap(({ run, ...criterion }) => run === undefined ? [] : [{ ...criterion, run }]);
}
