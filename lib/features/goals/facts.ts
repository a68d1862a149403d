import * as z from "zod/mini";
import { BelayError } from "../../base/errors.ts";
import { pushBounded } from "../../base/lists.ts";
import { quoted } from "../../base/text.ts";
import { evidenceFor, type EvidenceReader } from "../../evidence/evidence.ts";
import type { Receipt } from "../../evidence/receipts.ts";
import { checksAsTheyAre } from "../../evidence/resolve.ts";
import { isStoredCommand } from "../../evidence/stored_command.ts";
import { gatherChangeFacts } from "../../evidence/work/change_facts.ts";
import { judgedGoal } from "../../evidence/work/judged_work.ts";
import { keepRecord } from "../../evidence/work/records.ts";
import { completionNotes, completionWants, type GoalFacts } from "../../model/completion.ts";
import type { Goal } from "../../model/goal.ts";
import { recordOfGoal } from "../../model/work_record.ts";
import { unsettledChildren } from "../../session/children.ts";
import { repositoryDocument } from "../../session/directory.ts";
import type { Session } from "../../session/session.ts";
import { deletedTestFiles } from "../../session/test_files.ts";
import { unseenVisualEdits } from "../../session/visuals.ts";
import { uncheckedTreeNotes } from "../../session/working_tree.ts";
import type { Format } from "../../state/document.ts";
import { completeGoal, openGoalOf } from "./changes.ts";

/** In the home store, as only the user's word in chat adds one. */
const CONFIRMATIONS: Format<{ confirmed: { goal: string; criterion: number }[] }> = {
  version: 1,
  schema: () => z.object({ confirmed: z._default(z.array(z.object({ goal: z.string(), criterion: z.number() })), []) }),
};

const confirmations = ({ record, env }: Session) =>
  repositoryDocument(record.launchFolder, env, "confirmations.json", CONFIRMATIONS);

export function confirmCriterion(session: Session, goal: Goal, criterion: number): Promise<void> {
  return confirmations(session).update(({ confirmed }) => pushBounded(confirmed, { goal: goal.id, criterion }, 500));
}

/** Everything that decides whether a goal is complete. */
export async function gatherGoalFacts(reader: EvidenceReader, goal: Goal): Promise<GoalFacts> {
  const { session } = reader;
  const work = session.work();
  const evidence = evidenceFor(reader, goal.root);
  const checkStatus = await evidence.status();
  const { settings } = await evidence.checks();
  const confirmed = confirmations(session).readOrEmpty().confirmed.filter((entry) => entry.goal === goal.id);
  return {
    work,
    goal,
    checkStatus,
    change: await gatherChangeFacts(reader, judgedGoal(goal)),
    confirmed: confirmed.map(({ criterion }) => criterion),
    unsettled: unsettledChildren(session, work).map(({ id }) => id),
    unseen: unseenVisualEdits(session, goal.startedAt),
    visualGate: settings.workflow.visual_gate,
  };
}

/** Notes what a run showed about every criterion with one of its commands, or with `only` that one. */
export function recordCriteria(session: Session, { results, source, unsteady }: Receipt, only?: string): Promise<void> {
  return session.updateWork((work) => {
    for (const criterion of openGoalOf(work).criteria) {
      const { run } = criterion;
      if (run === undefined) continue;
      if (only !== undefined && run !== only) continue;
      const result = results.find(({ command }) => isStoredCommand(command, run));
      if (!result) continue;
      criterion.passedOn = result.exitCode === 0 && !unsteady.length ? source : undefined;
      criterion.seenToFail ||= result.exitCode !== 0;
    }
  });
}

/** Completes the goal if nothing is wanting, judged once more under the lock. Gives what is wanting. */
export async function completeIfEarned(reader: EvidenceReader, facts: GoalFacts, why?: string): Promise<string[]> {
  const { session } = reader;
  const { root } = facts.goal;
  const checks = checksAsTheyAre(await evidenceFor(reader, root).checks(), root);
  const treeNotes = [
    ...(root === session.root() ? [] : [`The working tree that was judged is ${quoted(root, 400)}.`]),
    ...await uncheckedTreeNotes(session, facts.goal),
  ];
  const opened = recordOfGoal(facts.goal, facts.work);
  const wants = await session.updateWork((work) => {
    const present = { ...facts, work, goal: openGoalOf(work) };
    if (present.goal.id !== facts.goal.id) throw new BelayError("Another goal was started meanwhile.");
    const wanting = completionWants(present, why !== undefined);
    if (wanting.length) return wanting;
    const notes = completionNotes(present, deletedTestFiles(session, present.goal), why);
    completeGoal(work, [...treeNotes, ...notes], facts.change);
    work.lastJudged = { source: facts.checkStatus.source, checks };
    return [];
  });
  if (!wants.length) await keepRecord(reader, opened, facts.goal);
  return wants;
}
