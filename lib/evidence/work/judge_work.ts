/** Runs what it takes to know whether the change of a cycle or goal holds up. Only the CLI does this. */
import { findingText } from "../../model/change.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { addHistory } from "../../model/work.ts";
import type { Session } from "../../session/session.ts";
import { evidenceFor, type WorkCommand } from "../evidence.ts";
import { judgeChange } from "../judge/judge.ts";
import { findingKey } from "../judge/judgement.ts";
import { hasNothingToJudge } from "./change_facts.ts";
import type { JudgedWork } from "./judged_work.ts";
import { baselineIn } from "./starting_point.ts";

/** Compares the present source with the baseline, once every check has run on it. `gatherChangeFacts` reads the result. */
export async function judgeWork(command: WorkCommand, work: JudgedWork): Promise<void> {
  const { runner, progress } = command;
  const evidence = evidenceFor(command, work.root);
  const status = await evidence.status();
  const hasRunAll = status.checks.every(({ state }) => state !== "unrun");
  if (!work.start || status.obstacles.length || !hasRunAll) return;
  const isGreen = status.checks.every(({ state }) => state === "passed");
  if (isGreen && hasNothingToJudge(work, status)) return;
  const baseline = await baselineIn(evidence.tree, work.start);
  const { findings } = await judgeChange({ evidence, baseline, kind: work.kind, runner, progress });
  await noteFindings(command.session, findings);
}

export async function noteFindings(session: Session, findings: WorkFinding[]): Promise<void> {
  const keysOf = (some: WorkFinding[] = []) => some.map(findingKey).join();
  if (keysOf(session.work().shownFindings) === keysOf(findings)) return;
  await session.updateWork((work) => {
    work.shownFindings = findings;
    const text = findings.length ? `Findings: ${findings.map(findingText).join(" ")}` : "No finding is left.";
    addHistory(work, "belay", text, { kind: "findings", findings });
  });
}
