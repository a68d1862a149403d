/** What `belay review` shows a reviewer. It runs nothing. */
import { bullets, clip, quoted, untrusted } from "../../base/text.ts";
import { evidenceFor, type EvidenceReader } from "../../evidence/evidence.ts";
import { gatherChangeFacts } from "../../evidence/work/change_facts.ts";
import type { JudgedWork } from "../../evidence/work/judged_work.ts";
import { changesOf } from "../../evidence/work/starting_point.ts";
import { findingText } from "../../model/change.ts";
import { isPlanning } from "../../model/cycle.ts";
import type { WorkFinding, WorkKind } from "../../model/findings.ts";
import { readPlan } from "../../session/plans.ts";
import { promptsAbout } from "../../session/prompts.ts";
import { diffOf } from "./diff.ts";
import { CHANGE_REVIEW_TASK, PLAN_REVIEW_TASK } from "./wording.ts";

export interface ReviewPacket {
  /** Before build there is only a plan to review. */
  subject: "plan" | "change";
  /** The user's own words, oldest first. */
  prompts: string[];
  task: string;
  kind: WorkKind;
  plan: string | null;
  diff: string | null;
  isJudged: boolean;
  findings: WorkFinding[];
}

/** The harnesses cut longer output, and would cut the findings with it. */
const LONGEST_PART = 6000;

export async function reviewPacket(reader: EvidenceReader, work: JudgedWork): Promise<ReviewPacket> {
  const { session } = reader;
  const { cycle } = session.work();
  const common = {
    prompts: promptsAbout(session, work.startedAt).map(({ text }) => text),
    task: work.title,
    kind: work.kind,
    plan: cycle ? readPlan(session, cycle.id) : null,
  };
  if (cycle && isPlanning(cycle.phase)) {
    return { subject: "plan", ...common, diff: null, isJudged: false, findings: [] };
  }

  const { isJudged, open } = await gatherChangeFacts(reader, work);
  const changes = await changesOf(evidenceFor(reader, work.root), work.start);
  const diff = changes ? await diffOf(changes, open.flatMap(({ path }) => path ?? [])) : null;
  return { subject: "change", ...common, diff, isJudged, findings: open };
}

export function renderPacket(packet: ReviewPacket): string {
  const { subject, prompts, task, kind, plan, diff } = packet;
  const parts = [
    prompts.length
      ? untrusted("the user's own words", clip(prompts.join("\n---\n"), 2 * LONGEST_PART))
      : "No hook saw the user's words.",
    `The agent calls the task ${quoted(task)}, and its kind "${kind}".`,
    plan && untrusted("the plan", clip(plan, LONGEST_PART)),
    subject === "change" && findingsPart(packet),
    diff && untrusted("the diff from the baseline", diff),
    subject === "plan" ? PLAN_REVIEW_TASK : CHANGE_REVIEW_TASK,
  ];
  return parts.filter(Boolean).join("\n\n");
}

function findingsPart({ isJudged, findings }: ReviewPacket): string {
  if (findings.length) return `Open findings:\n${bullets(findings.map(findingText))}`;
  return isJudged ? "No finding is open." : "Belay has not compared this source with the baseline yet.";
}
