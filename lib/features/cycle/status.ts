import { bullets, lines, quoted } from "../../base/text.ts";
import type { Harness } from "../../harness/harness.ts";
import { isPlanning, type Outcome, type Phase } from "../../model/cycle.ts";
import { type CheckState, type Facts, gateWants, reviewWants, unseenNotes } from "../../model/gates.ts";
import { isEmptyGoal } from "../../model/goal.ts";
import { nextStep } from "../../model/moves.ts";
import type { Work } from "../../model/work.ts";
import { findingsLog } from "../../session/findings.ts";
import { planPath } from "../../session/plans.ts";
import type { Session } from "../../session/session.ts";
import { unseenVisualEdits } from "../../session/visuals.ts";
import { treeOfWork } from "../../session/working_tree.ts";
import { type Asker, gatherFacts } from "./facts.ts";
import { reviewerBrief } from "./wording.ts";

export interface CycleStatus {
  phase: Phase | "idle";
  task: string | null;
  plan: string | null;
  /** The working tree that is judged, if it is not the one that the session was launched in. */
  tree: string | null;
  missing: string[];
  /** The words of the one next command, after `belay`. */
  next: string;
  outcome: Outcome | null;
  paused: string | null;
  checks: CheckState[];
  /** What to tell a reviewer, while one is wanted. */
  brief: string | null;
  /** What deserves a look but holds no gate. */
  notes: string[];
}

/** `root` is the tree to judge, where the work has yet to follow the session there. */
export async function cycleStatus(
  asker: Asker,
  harness: Harness,
  belay: string,
  root = treeOfWork(asker.session.work()),
): Promise<CycleStatus> {
  const { session } = asker;
  const work = session.work();
  const { cycle } = work;
  const tree = root && root !== session.root() ? root : null;
  const common = { tree, outcome: work.closed?.outcome ?? null, paused: work.paused ?? null };
  if (!cycle) {
    const idle = { task: null, plan: null, missing: [], checks: [], brief: null, notes: [] };
    return { phase: "idle", next: nextWhenIdle(work), ...idle, ...common };
  }
  const judged = { ...cycle, root: root ?? cycle.root, origin: cycle.origin ?? cycle.root };
  const facts = await gatherFacts(asker, judged, !isPlanning(cycle.phase));
  const plan = planPath(session, cycle.id);
  const wantsReview = cycle.phase === "audit" && reviewWants(facts).length > 0;
  const questions = wantsReview || cycle.phase === "check" ? reviewQuestions(session, work.closed?.at ?? 0) : [];
  const unseen = cycle.phase === "check" && !facts.unseen.length ? unseenVisualEdits(session, cycle.startedAt) : [];
  return {
    phase: cycle.phase,
    task: cycle.task,
    plan,
    missing: gateWants(cycle.phase, facts),
    next: nextInCycle(facts),
    ...common,
    checks: facts.standing?.checks ?? [],
    brief: wantsReview ? reviewerBrief({ belay, plan, harness }, questions) : null,
    notes: [
      ...facts.standing?.notes ?? [],
      ...(wantsReview ? [] : questions),
      ...unseenNotes(unseen),
    ],
  };
}

function nextWhenIdle(work: Work): string {
  if (work.goal?.status === "blocked") return "goal resume";
  if (work.goal?.status !== "active") return 'start "<task>"';
  if (isEmptyGoal(work.goal)) return 'goal step "<what>"';
  return nextStep(work) ? "start" : "goal done";
}

export function nextInCycle(facts: Facts): string {
  return !isPlanning(facts.cycle.phase) && reviewWants(facts).length ? "orchestrate audit" : "next";
}

/** What rules matched as text, with the question that only a reader can answer. */
function reviewQuestions(session: Session, since: number): string[] {
  const asked = findingsLog(session).read().filter(({ at, question }) => at >= since && question);
  return [...new Set(asked.map(({ rule, happened, question }) => `${rule}: ${quoted(happened, 300)} ${question}`))]
    .slice(-10);
}

/** `next` is the next command as it should be typed. */
export function renderStatus(status: CycleStatus, next: string, between?: string): string {
  const { phase, task, plan, tree, missing, outcome, paused, brief, notes } = status;
  return lines(
    task === null
      ? `Phase: idle${outcome ? ` (the last cycle: ${outcome})` : ""}`
      : `Phase: ${phase}, of ${quoted(task)}`,
    plan && `Plan: ${plan}`,
    tree && `Working tree: ${quoted(tree, 400)}`,
    paused && `Paused: ${quoted(paused, 400)}`,
    between,
    missing.length > 0 && `The gate wants:\n${bullets(missing)}`,
    notes.length > 0 && `Worth a look:\n${bullets(notes)}`,
    brief && `The reviewer's brief:\n${brief.replace(/^/gm, "  ")}`,
    `Next: ${next}`,
  );
}
