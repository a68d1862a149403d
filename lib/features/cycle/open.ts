import { randomId } from "../../base/digest.ts";
import { BelayError } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import { evidenceFor, type EvidenceReader, type WorkCommand } from "../../evidence/evidence.ts";
import { keepAddedChecks } from "../../evidence/resolve.ts";
import { presentHash } from "../../evidence/tree.ts";
import type { Cycle } from "../../model/cycle.ts";
import { NO_CHECKS } from "../../model/done.ts";
import { nextStep, openCycle, resumeGoal } from "../../model/moves.ts";
import type { Mover, Work } from "../../model/work.ts";
import { folderOfCommand } from "../../session/command_tree.ts";
import { writePlan } from "../../session/plans.ts";
import { noteTestFiles } from "../../session/test_files.ts";
import { followSession } from "../../session/working_tree.ts";
import { headCommit } from "../../tree/changed.ts";
import { unusedApprovedPlan } from "./approved_plan.ts";
import { scaffoldPlan } from "./scaffold.ts";

interface Opening {
  task: string;
  phase: "interview" | "plan";
  cwd: string;
  by: Mover;
}

export interface StartedCycle {
  /** Why done would be refused as things stand. */
  warnings: string[];
  hasApprovedPlan: boolean;
}

/** The agent's `belay start`. Starting the next step of a blocked goal takes that goal up again. */
export async function startAgentCycle(
  command: WorkCommand,
  task: string,
  phase: Opening["phase"],
): Promise<StartedCycle> {
  const { session } = command;
  const cwd = folderOfCommand(session, command.cwd);
  const { root } = await startCycle(command, { task, phase, cwd, by: "agent" });
  if (session.work().goal?.status === "blocked") {
    await session.updateWork((work) => {
      if (work.goal && task === nextStep(work)?.text) resumeGoal(work, work.goal);
    });
  }
  const resolved = await evidenceFor(command, root).checks();
  await keepAddedChecks(session, resolved);
  return {
    warnings: resolved.checks.length ? resolved.obstacles : [...resolved.obstacles, NO_CHECKS],
    hasApprovedPlan: unusedApprovedPlan(session) !== undefined,
  };
}

/** Opens a cycle and scaffolds its plan. */
export async function startCycle(reader: EvidenceReader, { task, phase, cwd, by }: Opening): Promise<Cycle> {
  const { session } = reader;
  refuseIfOpen(session.work());
  const root = await followSession(session, cwd);
  const evidence = evidenceFor(reader, root);
  const source = await evidence.source();
  const id = randomId();
  const base = await presentHash(evidence.tree, source);
  const commit = await headCommit(root, session.env);
  const { closed } = session.work();
  const abandoned = closed?.outcome === "abandoned" ? closed.id : undefined;
  await noteTestFiles(session, id, (await source.files()).keys(), abandoned);
  await writePlan(session, id, unusedApprovedPlan(session) ?? scaffoldPlan(task, session.work().ledger));
  return await session.updateWork((work) => {
    refuseIfOpen(work);
    return openCycle(work, { id, task, phase, root, base, commit }, by);
  });
}

function refuseIfOpen({ cycle }: Work): void {
  if (!cycle) return;
  throw new BelayError(`A cycle is open, in ${cycle.phase}: ${quoted(cycle.task)}. Finish or reset it first.`);
}
