import { BelayError } from "../../base/errors.ts";
import type { ClosedCycle, Cycle, Phase } from "../../model/cycle.ts";
import {
  checkNotes,
  type Facts,
  gatesBetween,
  gateWants,
  naming,
  type Target,
  unseenNotes,
} from "../../model/gates.ts";
import { closeCycle, moveCycle } from "../../model/moves.ts";
import type { Mover, Work } from "../../model/work.ts";
import { readPlan, writePlan } from "../../session/plans.ts";
import type { Session } from "../../session/session.ts";
import { deletedTestFiles } from "../../session/test_files.ts";
import { unseenVisualEdits } from "../../session/visuals.ts";
import { uncheckedTreeNotes } from "../../session/working_tree.ts";
import { StateError } from "../../state/store.ts";
import { type Asker, gatherFacts } from "./facts.ts";
import { scaffoldPlan } from "./scaffold.ts";

export interface MoveResult {
  /** What the first gate that stayed shut wants. Empty if the move was made. */
  missing: string[];
  closed?: ClosedCycle;
}

/** The agent's move: through every gate on the way, or not at all. `runChecks` is called on reaching the last. */
export async function moveThroughGates(
  asker: Asker,
  cycle: Cycle,
  to: Target,
  runChecks: () => Promise<void>,
): Promise<MoveResult> {
  const gates = gatesBetween(cycle.phase, to);
  // Going back must work whatever else is broken.
  if (!gates.length) return await commit(asker.session, cycle, to, "agent", []);
  const judgesSource = gates.includes("build") || gates.includes("check");
  let facts = await gatherFacts(asker, cycle, judgesSource);
  for (const gate of gates) {
    if (gate === "check") {
      await runChecks();
      facts = await gatherFacts(asker, cycle, true);
    }
    const missing = gateWants(gate, facts);
    if (missing.length) return { missing };
  }
  return await commit(asker.session, cycle, to, "agent", [], facts);
}

/** The user's move, which passes any gate. Those that were not met, or could not be judged, are recorded. */
export async function overrideGates(asker: Asker, cycle: Cycle, to: Target): Promise<MoveResult> {
  const gates = gatesBetween(cycle.phase, to);
  const facts = gates.length ? await gatherFacts(asker, cycle, gates.includes("build")).catch(() => {}) : undefined;
  const unmet = gates.filter((gate) => gate === "check" || !facts || gateWants(gate, facts).length);
  return await commit(asker.session, cycle, to, "user", unmet, facts ?? undefined);
}

/** Closes the cycle unfinished. */
export function resetCycle(session: Session, cycle: Cycle, by: Mover): Promise<ClosedCycle> {
  const outcome = by === "user" ? "overridden" : "abandoned";
  return session.updateWork((work) =>
    closeCycle(work, unchanged(work, cycle), outcome, by, [`It was reset in ${cycle.phase}.`])
  );
}

async function commit(
  session: Session,
  judged: Cycle,
  to: Target,
  by: Mover,
  overridden: Phase[],
  facts?: Facts,
): Promise<MoveResult> {
  if (to === judged.phase) return { missing: [] };
  if (to !== "done") {
    if (judged.phase === "interview") await scaffoldFromInterview(session, judged);
    await session.updateWork((work) => moveCycle(work, unchanged(work, judged), to, by, overridden));
    return { missing: [] };
  }
  const skipped = [...judged.overridden, ...overridden];
  const notes = [
    ...(skipped.length ? [`The user's word passed the gate of ${skipped.join(", ")}.`] : []),
    ...(facts?.standing ? checkNotes(facts.standing) : []),
    ...(facts?.isChanged === false ? ["The source is as it was when the cycle began."] : []),
    ...await fileNotes(session, judged, by),
  ];
  const outcome = skipped.length ? "overridden" : "verified";
  const closed = await session.updateWork((work) => {
    const closed = closeCycle(work, unchanged(work, judged), outcome, by, notes);
    if (judged.root !== session.root() || judged.origin) closed.tree = judged.root;
    return closed;
  });
  return { missing: [], closed };
}

/** Records that cannot be read keep the agent from done, but not the user. */
async function fileNotes(session: Session, cycle: Cycle, by: Mover): Promise<string[]> {
  try {
    return [
      ...await uncheckedTreeNotes(session, cycle),
      ...naming("Test files deleted during the cycle", deletedTestFiles(session, cycle)),
      ...unseenNotes(unseenVisualEdits(session, cycle.startedAt)),
    ];
  } catch (error) {
    if (by === "user" && error instanceof StateError) return [error.message];
    throw error;
  }
}

/** The stored cycle, provided that it is still the one that the gates judged. */
function unchanged({ cycle }: Work, judged: Cycle): Cycle {
  if (cycle?.id === judged.id && cycle.moves === judged.moves && cycle.root === judged.root) return cycle;
  throw new BelayError("Another command moved the cycle meanwhile, so this one changed nothing.");
}

async function scaffoldFromInterview(session: Session, { id, task }: Cycle): Promise<void> {
  const [plan, { ledger }] = [readPlan(session, id), session.work()];
  // The ledger need not have been empty when the plan was scaffolded.
  const isUntouched = !plan || ledger.some((_, count) => plan === scaffoldPlan(task, ledger.slice(0, count)));
  if (isUntouched) await writePlan(session, id, scaffoldPlan(task, ledger));
}
