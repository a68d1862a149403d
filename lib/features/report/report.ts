/** What happened in a session, cycle or goal. The three renderers read this and nothing else. */
import type { WorkFinding } from "../../model/findings.ts";
import type { FileDiff, WorkRecord } from "../../model/work_record.ts";
import type { UserPrompt } from "../../session/prompts.ts";

export type Tone = "good" | "warn" | "bad" | "plain";

/** How things stand, in a word or two. */
export interface Standing {
  label: string;
  tone: Tone;
}

export interface ReportedItem {
  text: string;
  state: "done" | "open" | "dropped" | "listed";
  note?: string;
}

export interface ReportedWork extends Pick<WorkRecord, "id" | "subject" | "title" | "kind" | "step" | "notes"> {
  standing: Standing;
  steps: ReportedItem[];
  /** A plan's Acceptance, or a goal's criteria. */
  acceptance: ReportedItem[];
}

/** The files that one cycle, or one turn outside a cycle, changed. */
export interface ChangeGroup {
  startedAt: number;
  /** When it ended, or was last heard of. */
  at: number;
  /** Such as `Step 2` or `Turn 3`. */
  label: string;
  title: string;
  isUndone: boolean;
  files: FileDiff[];
}

export interface ReportedRun {
  at: number;
  name: string;
  hasPassed: boolean;
  exitCode: number;
  ms: number;
  /** The agent ran it, and a hook saw its exit status. */
  isAgentsOwn?: boolean;
  /** Known for as long as the receipt is kept. */
  command?: string;
  tests?: string;
  failures: { test: string; message?: string }[];
  /** The end of a failed check's output, where no test explains the failure. */
  output?: string;
}

export interface ReportedFinding extends WorkFinding {
  /** `gone` was raised, and no longer applies to the source. */
  state: "open" | "reviewer" | "user" | "gone";
}

export interface ReportedReview {
  at: number;
  subject: "plan" | "change";
  verdict: "PASS" | "FAIL";
  reasons: string;
}

export interface ReportedCall {
  at: number;
  rule: string;
  state: "refused" | "held" | "allowed";
  happened: string;
  times: number;
}

export interface TimelineEvent {
  at: number;
  kind: "prompt" | "work" | "change" | "check" | "finding" | "review" | "guard" | "stop";
  tone: Tone;
  title: string;
  detail?: string;
}

export interface Report {
  subject: "session" | "cycle" | "goal";
  id: string;
  title: string;
  standing: Standing;
  project: string;
  branch?: string;
  session: string;
  harness: string;
  startedAt: number;
  endedAt: number;
  open: string[];
  asked: UserPrompt[];
  work: ReportedWork[];
  changes: ChangeGroup[];
  runs: ReportedRun[];
  findings: ReportedFinding[];
  reviews: ReportedReview[];
  /** What the agent assumed, and what the user answered when it asked. */
  assumptions: string[];
  calls: ReportedCall[];
  checkpoints: { id: string; at: number; why: string }[];
  timeline: TimelineEvent[];
  /** What this report cannot show, and why. */
  gaps: string[];
}
