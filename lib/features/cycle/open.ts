import { randomId } from "../../base/digest.ts";
import { BelayError } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import { evidenceFor, type EvidenceReader, type WorkCommand } from "../../evidence/evidence.ts";
import { keepAddedChecks } from "../../evidence/resolve.ts";
import { justAbandonedCycle, startingPointFor } from "../../evidence/work/starting_point.ts";
import type { Cycle } from "../../model/cycle.ts";
import { NO_CHECKS } from "../../model/done.ts";
import { nextStep, openCycle, resumeGoal } from "../../model/moves.ts";
import type { WorkKind } from "../../model/findings.ts";
import type { Mover } from "../../model/history.ts";
import type { Work } from "../../model/work.ts";
import { folderOfCommand } from "../../session/command_tree.ts";
import { writePlan } from "../../session/plans.ts";
import { noteTestFiles } from "../../session/test_files.ts";
import { followSession } from "../../session/working_tree.ts";
import { headCommit } from "../../tree/changed.ts";
import { unusedApprovedPlan } from "./approved_plan.ts";
import { scaffoldPlan } from "./scaffold.ts";

export interface Opening {
  task: string;
  kind?: WorkKind;
  plan?: string;
  phase: "interview" | "plan";
  cwd: string;
  by: Mover;
}

export interface StartedCycle {
  /** Why done would be refused as things stand. */
  warnings: string[];
  /** How the cycle differs from what the agent may expect. */
  notes: string[];
  audit: boolean;
}

/** The agent's `belay start`. Starting the next step of a blocked goal takes that goal up again. */
export async function startAgentCycle(
  command: WorkCommand,
  opening: Omit<Opening, "cwd" | "by">,
): Promise<StartedCycle> {
  const { session } = command;
  const cwd = folderOfCommand(session, command.cwd);
  const { root, task, kind } = await startCycle(command, { ...opening, cwd, by: "agent" });
  if (session.work().goal?.status === "blocked") {
    await session.updateWork((work) => {
      if (work.goal && task === nextStep(work)?.text) resumeGoal(work, work.goal);
    });
  }
  const resolved = await evidenceFor(command, root).checks();
  await keepAddedChecks(session, resolved);
  const notes: string[] = [];
  if (!opening.plan && unusedApprovedPlan(session)) {
    notes.push("Its plan is the one that the user approved in plan mode. If that was for another task, replace it.");
  }
  if (opening.kind && opening.kind !== kind) {
    notes.push(`It answers for the edits of the cycle that you abandoned, so its kind stays "${kind}".`);
  }
  return {
    warnings: resolved.checks.length ? resolved.obstacles : [...resolved.obstacles, NO_CHECKS],
    notes,
    audit: resolved.audit,
  };
}

/** Opens a cycle and scaffolds its plan. */
export async function startCycle(reader: EvidenceReader, opening: Opening): Promise<Cycle> {
  const { task, phase, cwd, by } = opening;
  const { session } = reader;
  refuseIfOpen(session.work());
  const root = await followSession(session, cwd);
  const evidence = evidenceFor(reader, root);
  const source = await evidence.source();
  const id = randomId();
  const present = (await evidence.status()).source;
  const start = await startingPointFor(session, evidence);
  const unjudged = justAbandonedCycle(session);
  const base = unjudged?.start?.source ?? present;
  // A fix that turned out to have no test must not pass as a refactor on a second try.
  const keepsKind = opening.kind === "refactor" && base !== present;
  const kind = (keepsKind ? unjudged?.kind : opening.kind) ?? "fix";
  const needsReview = (await evidence.checks()).settings.workflow.review === "always";
  const commit = await headCommit(root, session.env);
  const { closed } = session.work();
  const abandoned = closed?.outcome === "abandoned" ? closed.id : undefined;
  await noteTestFiles(session, id, (await source.files()).keys(), abandoned);
  await writePlan(
    session,
    id,
    opening.plan ?? unusedApprovedPlan(session) ?? scaffoldPlan(task, session.work().ledger),
  );
  return await session.updateWork((work) => {
    refuseIfOpen(work);
    return openCycle(work, { id, task, kind, needsReview, phase, root, base, commit, start }, by);
  });
}

function refuseIfOpen({ cycle }: Work): void {
  if (!cycle) return;
  throw new BelayError(`A cycle is open, in ${cycle.phase}: ${quoted(cycle.task)}. Finish or reset it first.`);
}
