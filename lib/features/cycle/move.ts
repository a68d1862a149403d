import { BelayError } from "../../base/errors.ts";
import { runAcceptance } from "../../evidence/acceptance.ts";
import { evidenceFor, type EvidenceReader, type WorkCommand } from "../../evidence/evidence.ts";
import { checksAsTheyAre } from "../../evidence/resolve.ts";
import { judgedCycle } from "../../evidence/work/judged_work.ts";
import { keepRecord } from "../../evidence/work/records.ts";
import { takeStartingPoint } from "../../evidence/work/starting_point.ts";
import { acceptanceNotes, type AcceptanceRun } from "../../model/acceptance.ts";
import { changeNotes, findingsToAnswer, NOT_JUDGED } from "../../model/change.ts";
import { type ClosedCycle, type Cycle, isPlanning, type Outcome, type Phase } from "../../model/cycle.ts";
import { evidenceNotes, sentenceNaming, unseenNotes } from "../../model/done.ts";
import { type CycleFacts, gatesBetween, gateWants, type Target, targetAfter } from "../../model/gates.ts";
import { closeCycle, moveCycle } from "../../model/moves.ts";
import type { WorkKind } from "../../model/findings.ts";
import { isOpenGoal } from "../../model/goal.ts";
import type { Mover } from "../../model/history.ts";
import { parsePlan } from "../../model/plan.ts";
import { addHistory, type Work } from "../../model/work.ts";
import { recordOfCycle } from "../../model/work_record.ts";
import { folderOfCommand, refuseIfTreeIsInDoubt } from "../../session/command_tree.ts";
import { readPlan, writePlan } from "../../session/plans.ts";
import type { Session } from "../../session/session.ts";
import { deletedTestFiles } from "../../session/test_files.ts";
import { unseenVisualEdits } from "../../session/visuals.ts";
import { followSession, uncheckedTreeNotes } from "../../session/working_tree.ts";
import { StateError } from "../../state/store.ts";
import { gatherCycleFacts } from "./facts.ts";
import { withStartingPoint } from "./format_1.ts";
import { scaffoldPlan } from "./scaffold.ts";

export interface Move {
  /** By default, the phase that follows. */
  target?: Target;
  /** The agent's reason for closing with findings open. */
  why?: string;
}

export interface MoveResult {
  from: Phase;
  to: Target;
  isRefused: boolean;
  /** What the first gate that stayed shut wants, apart from an answer to open findings. */
  missing: string[];
  closed?: ClosedCycle;
}

/** The open cycle. With none, the error says how to open one. */
export function requireCycle(session: Session, hint: (words: string) => string): Cycle {
  const { cycle, handedTo } = session.work();
  if (cycle) return cycle;
  const why = handedTo ? "Another session has taken this one's work over" : "No cycle is open";
  throw new BelayError(`${why}. Open one with: ${hint('start "<task>"')}`);
}

/** The agent's move, through every gate on the way or not at all. */
export async function moveThroughGates(command: WorkCommand, { target, why }: Move): Promise<MoveResult> {
  const { session, cwd, hint } = command;
  requireCycle(session, hint);
  await followSession(session, folderOfCommand(session, cwd));
  let cycle = requireCycle(session, hint);
  const evidence = evidenceFor(command, cycle.root);
  const from = cycle.phase;
  const to = target ?? targetAfter(from, (await evidence.checks()).audit);
  if (to === "done") await refuseIfTreeIsInDoubt(session, cwd, hint("done"));

  // There is no gate on the way back, so going back gathers nothing and works whatever else is broken.
  let facts: CycleFacts | undefined;
  for (const gate of gatesBetween(from, to)) {
    if (gate === "check") {
      cycle = await withStartingPoint(command, cycle);
      await evidence.runChecks(command.runner, "lacking");
      await runAcceptance(evidence, command.runner, parsePlan(readPlan(session, cycle.id)), "done");
      // The prompt's hook moves cycles too, and should not load the judge each time.
      const { judgeWork } = await import("../../evidence/work/judge_work.ts");
      await judgeWork(command, judgedCycle(cycle));
    }
    facts = await gatherCycleFacts(command, cycle, !isPlanning(gate));
    const missing = gateWants(gate, facts);
    if (missing.length) return { from, to, isRefused: true, missing };
  }
  if (to === "done" && facts?.checkStatus && facts.change) {
    if (!facts.change.isJudged) return { from, to, isRefused: true, missing: [NOT_JUDGED] };
    const isUnanswered = !why && findingsToAnswer(facts.checkStatus, facts.change).length > 0;
    if (isUnanswered) return { from, to, isRefused: true, missing: [] };
  }
  const firstEntersBuild = to === "build" && isPlanning(from) && !cycle.hasBuilt;
  const atBuild = firstEntersBuild && facts
    ? await runAcceptance(evidence, command.runner, facts.plan, "next")
    : undefined;
  const closed = await storeMove(command, cycle, to, { by: "agent", overridden: [], facts, why, atBuild });
  return { from, to, isRefused: false, missing: [], closed };
}

/** Sets what the cycle is for, which only planning may do. */
export function changeKind(session: Session, kind: WorkKind): Promise<void> {
  return session.updateWork((work) => {
    const { cycle } = work;
    if (!cycle || cycle.kind === kind) return;
    if (cycle.hasBuilt || !isPlanning(cycle.phase)) {
      throw new BelayError(`The cycle has been in build, so its kind stays "${cycle.kind}".`);
    }
    cycle.kind = kind;
    addHistory(work, "agent", `The cycle's kind is now "${kind}".`);
  });
}

/** The user's move, which passes any gate. Those that were not met, or could not be judged, are recorded. */
export async function overrideGates(reader: EvidenceReader, cycle: Cycle, to: Target): Promise<void> {
  const gates = gatesBetween(cycle.phase, to);
  const facts = gates.length
    ? await gatherCycleFacts(reader, cycle, gates.includes("build")).catch(() => undefined)
    : undefined;
  const unmet = gates.filter((gate) => gate === "check" || !facts || gateWants(gate, facts).length);
  await storeMove(reader, cycle, to, { by: "user", overridden: unmet, facts });
}

/** Closes the cycle unfinished. */
export async function resetCycle(session: Session, cycle: Cycle, by: Mover): Promise<ClosedCycle> {
  const outcome = by === "user" ? "overridden" : "abandoned";
  const opened = recordOfCycle(cycle, session.work());
  const closed = await session.updateWork((work) =>
    closeCycle(work, storedCycle(work, cycle), outcome, by, [`It was reset in ${cycle.phase}.`])
  );
  await keepRecord({ session, caller: by === "user" ? "hook" : "cli" }, opened);
  return closed;
}

/** Who made a move, and on what grounds. */
interface Grounds {
  by: Mover;
  overridden: Phase[];
  facts?: CycleFacts;
  why?: string;
  /** How the commands in Acceptance went, if the move ran them on the way into build. */
  atBuild?: AcceptanceRun[];
}

/** Gives the closed cycle, if the move closes it. */
async function storeMove(
  reader: EvidenceReader,
  judged: Cycle,
  to: Target,
  grounds: Grounds,
): Promise<ClosedCycle | undefined> {
  const { session } = reader;
  if (to === judged.phase) return undefined;
  if (to === "done") return await storeClosing(reader, judged, grounds);
  if (judged.phase === "interview") await scaffoldFromInterview(session, judged);
  await session.updateWork((work) => {
    const cycle = storedCycle(work, judged);
    cycle.acceptanceAtBuild ??= grounds.atBuild;
    moveCycle(work, cycle, to, grounds.by, grounds.overridden);
  });
}

async function storeClosing(reader: EvidenceReader, judged: Cycle, grounds: Grounds): Promise<ClosedCycle> {
  const { session } = reader;
  const { by, facts, why } = grounds;
  const skipped = [...judged.overridden, ...grounds.overridden];
  const notes = [
    ...(skipped.length ? [`The user's word passed the gate of ${skipped.join(", ")}.`] : []),
    ...(facts?.change ? changeNotes(facts.change, why) : []),
    ...(facts?.checkStatus ? evidenceNotes(facts.checkStatus) : []),
    ...(facts?.acceptance ? acceptanceNotes(facts.plan, facts.acceptance, judged.acceptanceAtBuild) : []),
    ...(facts?.isChanged === false ? ["The source is as it was when the cycle began."] : []),
    ...await fileNotes(session, judged, by),
  ];
  const earned: Outcome = facts?.change?.open.length ? "qualified" : "verified";
  const outcome = skipped.length ? "overridden" : earned;
  const evidence = evidenceFor(reader, judged.root);
  const source = by === "agent" ? facts?.checkStatus?.source : undefined;
  const lastJudged = source && { source, checks: checksAsTheyAre(await evidence.checks(), judged.root) };
  const advancesGoal = outcome === earned && isOpenGoal(session.work().goal);
  const nextStart = advancesGoal ? await takeStartingPoint(evidence) : undefined;
  const opened = recordOfCycle(judged, session.work());
  const closed = await session.updateWork((work) => {
    const closed = closeCycle(work, storedCycle(work, judged), outcome, by, notes, facts?.change);
    if (judged.root !== session.root() || judged.origin) closed.tree = judged.root;
    if (lastJudged) work.lastJudged = lastJudged;
    if (work.goal && nextStart) work.goal.start = { ...nextStart, changedScripts: [] };
    return closed;
  });
  await keepRecord(reader, opened, judged);
  return closed;
}

/** Records that cannot be read keep the agent from done, but not the user. */
async function fileNotes(session: Session, cycle: Cycle, by: Mover): Promise<string[]> {
  try {
    return [
      ...await uncheckedTreeNotes(session, cycle),
      ...sentenceNaming("Test files deleted during the cycle", deletedTestFiles(session, cycle)),
      ...unseenNotes(unseenVisualEdits(session, cycle.startedAt)),
    ];
  } catch (error) {
    if (by === "user" && error instanceof StateError) return [error.message];
    throw error;
  }
}

/** The stored cycle, provided that it is still the one that the gates judged. */
function storedCycle({ cycle }: Work, judged: Cycle): Cycle {
  if (cycle?.id === judged.id && cycle.moves === judged.moves && cycle.root === judged.root) return cycle;
  throw new BelayError("Another command moved the cycle meanwhile, so this one changed nothing.");
}

async function scaffoldFromInterview(session: Session, { id, task }: Cycle): Promise<void> {
  const plan = readPlan(session, id);
  const { ledger } = session.work();
  // The ledger need not have been empty when the plan was scaffolded.
  const isUntouched = !plan || ledger.some((_, count) => plan === scaffoldPlan(task, ledger.slice(0, count)));
  if (isUntouched) await writePlan(session, id, scaffoldPlan(task, ledger));
}
