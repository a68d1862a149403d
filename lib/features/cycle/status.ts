import { bullets, lines, oneLine, quoted } from "../../base/text.ts";
import type { EvidenceReader } from "../../evidence/evidence.ts";
import type { Harness } from "../../harness/harness.ts";
import { isPlanning, type Outcome, type Phase } from "../../model/cycle.ts";
import { type CheckState, unseenNotes } from "../../model/done.ts";
import { type CycleFacts, gateWants, reviewWants } from "../../model/gates.ts";
import { isEmptyGoal, isOpenGoal } from "../../model/goal.ts";
import { nextStep } from "../../model/moves.ts";
import type { Work } from "../../model/work.ts";
import { findingsLog } from "../../session/findings.ts";
import { planPath } from "../../session/plans.ts";
import type { Session } from "../../session/session.ts";
import { unseenVisualEdits } from "../../session/visuals.ts";
import { treeOfWork } from "../../session/working_tree.ts";
import { gatherCycleFacts } from "./facts.ts";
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
  reader: EvidenceReader,
  harness: Harness,
  belay: string,
  root = treeOfWork(reader.session.work()),
): Promise<CycleStatus> {
  const { session } = reader;
  const work = session.work();
  const { cycle } = work;
  const tree = root && root !== session.root() ? root : null;
  const common = { tree, outcome: work.closed?.outcome ?? null, paused: work.paused ?? null };
  if (!cycle) {
    const idle = { task: null, plan: null, missing: [], checks: [], brief: null, notes: [] };
    return { phase: "idle", next: nextWhenIdle(work), ...idle, ...common };
  }
  const judged = { ...cycle, root: root ?? cycle.root, origin: cycle.origin ?? cycle.root };
  const facts = await gatherCycleFacts(reader, judged, !isPlanning(cycle.phase));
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
    checks: facts.checkStatus?.checks ?? [],
    brief: wantsReview ? reviewerBrief({ belay, plan, harness }, questions) : null,
    notes: [
      ...facts.checkStatus?.notes ?? [],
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

export function nextInCycle(facts: CycleFacts): string {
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

/** For a status bar, which asks often: it needs one file and hashes nothing. */
export function statusLine({ cycle, goal, closed, paused }: Work): string {
  const steps = goal?.steps.filter(({ status }) => status !== "dropped") ?? [];
  const done = steps.filter(({ status }) => status === "done");
  const parts = [
    `belay: ${cycle?.phase ?? "idle"}`,
    cycle ? oneLine(cycle.task, 40) : closed?.outcome,
    isOpenGoal(goal) && `goal ${done.length}/${steps.length}`,
    goal?.status === "blocked" ? "blocked" : paused !== undefined && "paused",
  ];
  return parts.filter(Boolean).join(" · ");
}
