/** Runs the commands in a plan's Acceptance, and reads what their receipts say. */
import type { AcceptanceRun } from "../model/acceptance.ts";
import type { Plan } from "../model/plan.ts";
import type { CommandRunner, TreeEvidence } from "./evidence.ts";
import { resultOfRun } from "./receipts.ts";
import { isStoredCommand, storedCommand } from "./stored_command.ts";
import { treeDocument } from "./tree.ts";

/** How each command went on the present source. It runs nothing. A check with the same command counts. */
export async function acceptanceRuns(evidence: TreeEvidence, { commands }: Plan): Promise<AcceptanceRun[]> {
  if (!commands.length) return [];
  const { tree } = evidence;
  const { source } = await evidence.status();
  const runs = treeDocument(tree).readOrEmpty().runs.filter((run) => run.source === source);
  return commands.map((command) => {
    const run = runs.find((run) => isStoredCommand(run.command, command));
    const exitCode = run && resultOfRun(tree.store, run)?.exitCode;
    return { command: storedCommand(command), exitCode };
  });
}

/** Runs the commands that lack a pass on the present source. `rerun` are the words after `belay` that do it again. */
export async function runAcceptance(
  evidence: TreeEvidence,
  runner: CommandRunner,
  plan: Plan,
  rerun: string,
): Promise<AcceptanceRun[]> {
  const known = await acceptanceRuns(evidence, plan);
  const named = plan.commands.map((command, index) => ({ name: `acceptance ${index + 1}`, command }));
  const lacking = named.filter((_, index) => known[index]?.exitCode !== 0);
  if (!lacking.length) return known;
  await evidence.run(runner, lacking, rerun);
  return await acceptanceRuns(evidence, plan);
}
