import { BelayError } from "../../base/errors.ts";
import { evidenceFor, type EvidenceReader, type WorkCommand } from "../../evidence/evidence.ts";
import { type ClosedCycle, type Cycle, isPlanning, type Phase } from "../../model/cycle.ts";
import { evidenceNotes, sentenceNaming, unseenNotes } from "../../model/done.ts";
import { type CycleFacts, gatesBetween, gateWants, type Target, targetAfter } from "../../model/gates.ts";
import { closeCycle, moveCycle } from "../../model/moves.ts";
import type { Mover, Work } from "../../model/work.ts";
import { folderOfCommand, refuseIfTreeIsInDoubt } from "../../session/command_tree.ts";
import { readPlan, writePlan } from "../../session/plans.ts";
import type { Session } from "../../session/session.ts";
import { deletedTestFiles } from "../../session/test_files.ts";
import { unseenVisualEdits } from "../../session/visuals.ts";
import { followSession, uncheckedTreeNotes } from "../../session/working_tree.ts";
import { StateError } from "../../state/store.ts";
import { gatherCycleFacts } from "./facts.ts";
import { scaffoldPlan } from "./scaffold.ts";

export interface MoveResult {
  from: Phase;
  to: Target;
  /** What the first gate that stayed shut wants. Empty if the move was made. */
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

/** The agent's move, through every gate on the way or not at all. Without a `target`, to the phase that follows. */
export async function moveThroughGates(command: WorkCommand, target?: Target): Promise<MoveResult> {
  const { session, cwd, hint } = command;
  requireCycle(session, hint);
  await followSession(session, folderOfCommand(session, cwd));
  const cycle = requireCycle(session, hint);
  const evidence = evidenceFor(command, cycle.root);
  const from = cycle.phase;
  const to = target ?? targetAfter(from, (await evidence.checks()).audit);
  if (to === "done") await refuseIfTreeIsInDoubt(session, cwd, hint("next"));

  // There is no gate on the way back, so going back gathers nothing and works whatever else is broken.
  let facts: CycleFacts | undefined;
  for (const gate of gatesBetween(from, to)) {
    if (gate === "check") await evidence.runChecks(command.runner, "lacking");
    facts = await gatherCycleFacts(command, cycle, !isPlanning(gate));
    const missing = gateWants(gate, facts);
    if (missing.length) return { from, to, missing };
  }
  const closed = await storeMove(session, cycle, to, "agent", [], facts);
  return { from, to, missing: [], closed };
}

/** The user's move, which passes any gate. Those that were not met, or could not be judged, are recorded. */
export async function overrideGates(reader: EvidenceReader, cycle: Cycle, to: Target): Promise<void> {
  const gates = gatesBetween(cycle.phase, to);
  const facts = gates.length
    ? await gatherCycleFacts(reader, cycle, gates.includes("build")).catch(() => undefined)
    : undefined;
  const unmet = gates.filter((gate) => gate === "check" || !facts || gateWants(gate, facts).length);
  await storeMove(reader.session, cycle, to, "user", unmet, facts);
}

/** Closes the cycle unfinished. */
export function resetCycle(session: Session, cycle: Cycle, by: Mover): Promise<ClosedCycle> {
  const outcome = by === "user" ? "overridden" : "abandoned";
  return session.updateWork((work) =>
    closeCycle(work, storedCycle(work, cycle), outcome, by, [`It was reset in ${cycle.phase}.`])
  );
}

/** Gives the closed cycle, if the move closes it. */
async function storeMove(
  session: Session,
  judged: Cycle,
  to: Target,
  by: Mover,
  overridden: Phase[],
  facts?: CycleFacts,
): Promise<ClosedCycle | undefined> {
  if (to === judged.phase) return undefined;
  if (to !== "done") {
    if (judged.phase === "interview") await scaffoldFromInterview(session, judged);
    await session.updateWork((work) => moveCycle(work, storedCycle(work, judged), to, by, overridden));
    return undefined;
  }
  const skipped = [...judged.overridden, ...overridden];
  const notes = [
    ...(skipped.length ? [`The user's word passed the gate of ${skipped.join(", ")}.`] : []),
    ...(facts?.checkStatus ? evidenceNotes(facts.checkStatus) : []),
    ...(facts?.isChanged === false ? ["The source is as it was when the cycle began."] : []),
    ...await fileNotes(session, judged, by),
  ];
  const outcome = skipped.length ? "overridden" : "verified";
  return await session.updateWork((work) => {
    const closed = closeCycle(work, storedCycle(work, judged), outcome, by, notes);
    if (judged.root !== session.root() || judged.origin) closed.tree = judged.root;
    return closed;
  });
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
