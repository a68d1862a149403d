import * as z from "zod/mini";
import { randomId } from "../../base/digest.ts";
import { BelayError } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import { evidenceFor, type EvidenceReader, type WorkCommand } from "../../evidence/evidence.ts";
import { keepAddedChecks } from "../../evidence/resolve.ts";
import { presentHash } from "../../evidence/tree.ts";
import { type Cycle, isPlanning } from "../../model/cycle.ts";
import { NO_CHECKS } from "../../model/done.ts";
import { nextStep, openCycle, resumeGoal } from "../../model/moves.ts";
import { parsePlan } from "../../model/plan.ts";
import type { Mover, Work } from "../../model/work.ts";
import type { HookContext } from "../../runtime/hook.ts";
import { inform, type Verdict } from "../../runtime/verdict.ts";
import { folderOfCommand } from "../../session/command_tree.ts";
import { readPlan, writePlan } from "../../session/plans.ts";
import type { Session } from "../../session/session.ts";
import { noteTestFiles } from "../../session/test_files.ts";
import { followSession } from "../../session/working_tree.ts";
import type { Format } from "../../state/document.ts";
import { headCommit } from "../../tree/changed.ts";
import { adoptPlan, scaffoldPlan } from "./scaffold.ts";

const APPROVED_PLAN: Format<{ text?: string; at: number }> = {
  version: 1,
  schema: () => z.object({ text: z.optional(z.string()), at: z._default(z.number(), 0) }),
};

const approvedPlan = (session: Session) => session.document("approved_plan.json", APPROVED_PLAN);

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

/**
 * Makes a plan that the user approved in the harness's plan mode the open cycle's, or keeps it for the next cycle.
 * A plan that is being carried out stays: plan mode then serves some part of it.
 */
export async function adoptApproved(text: string, { session, belay }: HookContext): Promise<Verdict | undefined> {
  const { cycle } = session.work();
  if (!cycle) return void await approvedPlan(session).update((kept) => Object.assign(kept, { text, at: Date.now() }));
  if (!isPlanning(cycle.phase) && parsePlan(readPlan(session, cycle.id)).steps.length) return undefined;
  await writePlan(session, cycle.id, adoptPlan(text));
  return inform(`The plan that the user approved is now the cycle's plan. Run \`${belay} status\`.`);
}

/** The plan that the user approved since the last cycle closed. */
export function unusedApprovedPlan(session: Session): string | undefined {
  const { text, at } = approvedPlan(session).readOrEmpty();
  return text && at > (session.work().closed?.at ?? 0) ? adoptPlan(text) : undefined;
}
