import { BelayError, UsageError } from "../../base/errors.ts";
import { pushBounded } from "../../base/lists.ts";
import { lines, listed, quoted } from "../../base/text.ts";
import { type CommandRunner, evidenceFor, type TreeEvidence } from "../../evidence/evidence.ts";
import { judgeChange } from "../../evidence/judge/judge.ts";
import { type Receipt, receiptPath } from "../../evidence/receipts.ts";
import { assertKnownChecks, keepAddedChecks } from "../../evidence/resolve.ts";
import type { NamedCommand } from "../../evidence/run_command.ts";
import { judgedWorkOf } from "../../evidence/work/judged_work.ts";
import { baselineIn } from "../../evidence/work/starting_point.ts";
import type { WorkFinding } from "../../model/findings.ts";
import type { Check } from "../../model/pins.ts";
import type { JudgedReceipt } from "../../model/work.ts";
import { unsettledChildren } from "../../session/children.ts";
import type { Session } from "../../session/session.ts";
import { treeForEvidence } from "../../session/working_tree.ts";
import { flawInRun } from "./evidence.ts";

const KEPT_JUDGEMENTS = 20;

export interface EvidenceRequest {
  cwd: string;
  /** The checks to run; by default all. */
  names: string[];
  /** A command line of the subagent's own, or "". */
  command: string;
  /** How the caller runs `evidence record`, for messages. */
  recordCommand: string;
  runner: CommandRunner;
  progress(text: string): void;
}

export interface RecordedEvidence {
  receipt: Receipt;
  path: string;
  /** Why the receipt is no evidence. */
  flaw?: string;
  findings: WorkFinding[];
  /** Some subagent was released without evidence, and the receipt may settle that. */
  hasUnsettled: boolean;
}

export async function recordEvidence(session: Session, request: EvidenceRequest): Promise<RecordedEvidence> {
  const root = treeForEvidence(session, request.cwd);
  const evidence = evidenceFor({ session, caller: "cli" }, root);
  const resolved = await evidence.checks();
  if (resolved.obstacles.length) throw new BelayError(lines(...resolved.obstacles));
  const commands = chooseCommands(resolved.checks, request);
  await keepAddedChecks(session, resolved);
  const receipt = await evidence.run(request.runner, commands, "evidence record");
  const judged = await judgeReceipt(session, evidence, receipt, request);
  return {
    receipt,
    path: receiptPath(session.project, receipt.id),
    flaw: flawInRun(receipt, resolved, judged),
    findings: judged?.findings ?? [],
    hasUnsettled: unsettledChildren(session, session.work()).length > 0,
  };
}

/**
 * Compares the tree with the baseline of the parent's work, if there is one and every check has run. A subagent may do
 * only a part of the task, so no check need fail without its change.
 */
async function judgeReceipt(
  session: Session,
  evidence: TreeEvidence,
  receipt: Receipt,
  { runner, progress }: EvidenceRequest,
): Promise<JudgedReceipt | undefined> {
  const work = judgedWorkOf(session.work());
  const { source, checks, obstacles } = await evidence.status();
  const hasRunAll = checks.length > 0 && checks.every(({ state }) => state !== "unrun");
  if (!work?.start || !hasRunAll || obstacles.length || source !== receipt.source) return undefined;
  const baseline = await baselineIn(evidence.tree, work.start);
  const options = { evidence, baseline, kind: work.kind, runner, progress, wantsProof: false };
  const { findings, newFailures } = await judgeChange(options);
  const judged = { receipt: receipt.id, findings, newFailures };
  await session.updateWork((stored) => pushBounded(stored.judgedReceipts ??= [], judged, KEPT_JUDGEMENTS));
  return judged;
}

/** What `evidence record` runs: the named checks, else all of them, and only without any the subagent's command. */
function chooseCommands(checks: Check[], request: EvidenceRequest): NamedCommand[] {
  const record = request.recordCommand;
  const known = listed(checks.map(({ name }) => quoted(name)), 20) || "none";
  assertKnownChecks(request.names, checks);
  if (!checks.length) {
    if (request.command) return [{ name: "evidence", command: request.command }];
    throw new UsageError(`The project has no checks. Name a command that tests your change: ${record} -- <command>`);
  }
  if (request.command && !checks.some(({ command }) => command === request.command)) {
    throw new BelayError(`The project has checks (${known}), so no other command is evidence. Run \`${record}\`.`);
  }
  const chosen = checks.filter(({ name, command }) => request.names.includes(name) || command === request.command);
  return chosen.length ? chosen : checks;
}
