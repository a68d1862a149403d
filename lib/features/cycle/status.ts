import { bullets, lines, oneLine, quoted } from "../../base/text.ts";
import type { EvidenceReader } from "../../evidence/evidence.ts";
import { findingText } from "../../model/change.ts";
import { isPlanning, type Outcome, type Phase } from "../../model/cycle.ts";
import { type CheckState, unseenNotes } from "../../model/done.ts";
import type { WorkFinding, WorkKind } from "../../model/findings.ts";
import { gateWants, reviewWants } from "../../model/gates.ts";
import { isOpenGoal } from "../../model/goal.ts";
import type { Hint, NextAction } from "../../model/next_action.ts";
import type { Work } from "../../model/work.ts";
import { findingsLog } from "../../session/findings.ts";
import { planPath } from "../../session/plans.ts";
import type { Session } from "../../session/session.ts";
import { unseenVisualEdits } from "../../session/visuals.ts";
import { treeOfWork } from "../../session/working_tree.ts";
import { gatherCycleFacts } from "./facts.ts";
import { nextInCycle, nextWhenIdle } from "./next_action.ts";
import { reviewerBrief } from "./wording.ts";

export interface CycleStatus {
  phase: Phase | "idle";
  task: string | null;
  kind: WorkKind | null;
  plan: string | null;
  /** The working tree that is judged, if it is not the one that the session was launched in. */
  tree: string | null;
  missing: string[];
  /** Those that are open on the present source. With no cycle, those that the last one left open. */
  findings: WorkFinding[];
  next: NextAction;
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
  hint: Hint,
  root = treeOfWork(reader.session.work()),
): Promise<CycleStatus> {
  const { session } = reader;
  const work = session.work();
  const { cycle } = work;
  const tree = root && root !== session.root() ? root : null;
  const common = { tree, outcome: work.closed?.outcome ?? null, paused: work.paused ?? null };
  if (!cycle) {
    const idle = { task: null, kind: null, plan: null, missing: [], checks: [], brief: null, notes: [] };
    return { phase: "idle", findings: work.closed?.findings ?? [], next: nextWhenIdle(work, hint), ...idle, ...common };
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
    kind: cycle.kind,
    plan,
    missing: gateWants(cycle.phase, facts),
    findings: facts.change?.open ?? [],
    next: nextInCycle(facts, hint),
    ...common,
    checks: facts.checkStatus?.checks ?? [],
    brief: wantsReview ? reviewerBrief(hint("review"), questions) : null,
    notes: [
      ...facts.checkStatus?.notes ?? [],
      ...(wantsReview ? [] : questions),
      ...unseenNotes(unseen),
    ],
  };
}

/** What rules matched as text, with the question that only a reader can answer. */
export function reviewQuestions(session: Session, since: number): string[] {
  const asked = findingsLog(session).read().filter(({ at, question }) => at >= since && question);
  return [...new Set(asked.map(({ rule, happened, question }) => `${rule}: ${quoted(happened, 300)} ${question}`))]
    .slice(-10);
}

export function renderStatus(status: CycleStatus, between?: string): string {
  const { phase, task, plan, tree, outcome, paused, brief, notes, next } = status;
  return lines(
    task === null
      ? `Phase: idle${outcome ? ` (the last cycle: ${outcome})` : ""}`
      : `Phase: ${phase}, of ${quoted(task)}`,
    plan && `Plan: ${plan}`,
    tree && `Working tree: ${quoted(tree, 400)}`,
    paused && `Paused: ${quoted(paused, 400)}`,
    between,
    renderWants(status),
    notes.length > 0 && `Worth a look:\n${bullets(notes)}`,
    brief && `The reviewer's brief:\n${brief.replace(/^/gm, "  ")}`,
    `Next: ${next.text}`,
  );
}

/** What stands between the work and its next gate. */
export function renderWants({ missing, findings }: CycleStatus): string {
  return lines(
    missing.length > 0 && `The gate wants:\n${bullets(missing)}`,
    findings.length > 0 && `Open findings:\n${bullets(findings.map(findingText))}`,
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
