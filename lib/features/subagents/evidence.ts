/** Whether a receipt vouches for a subagent's work. The stop hook and `belay evidence resolve` ask the same question. */
import { BelayError } from "../../base/errors.ts";
import { lstatOf } from "../../base/files.ts";
import { worktreeHolding } from "../../base/repository.ts";
import { listed, quoted } from "../../base/text.ts";
import { isAcceptedFailure, isAcceptedRun } from "../../evidence/accepted.ts";
import { failureNames } from "../../evidence/judge/compare.ts";
import { type CommandResult, readReceipt, type Receipt, receiptPath } from "../../evidence/receipts.ts";
import { resolveChecks, type ResolvedChecks } from "../../evidence/resolve.ts";
import { isStoredCommand } from "../../evidence/stored_command.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { commandLine } from "../../model/pins.ts";
import type { JudgedReceipt } from "../../model/work.ts";
import type { Child } from "../../session/children.ts";
import type { Session } from "../../session/session.ts";

export interface Proof {
  receipt: Receipt;
  /** The commands that stood in for checks, where the project has none. */
  ownCommands: string[];
  /** What comparing with the baseline left open. The parent answers for them at done. */
  findings: WorkFinding[];
}

/** A proof, or why there is none. */
export type Evidence = Proof | { flaw: string };

const RECEIPT_NAME = /receipts\/[\w-]|(?<![\w-])[0-9a-z]{8,9}-[0-9a-f]{8}(?![\w-])/;
const MOST_NAMED = 20;

/** The evidence in a subagent's report: the last receipt named that holds, or the flaw of the last one named. */
export async function evidenceIn(report: string, child: Child, session: Session, cwd: string): Promise<Evidence> {
  const named: Evidence[] = [];
  for (const path of receiptsNamedIn(report)) named.push(await examineReceipt(path, child, session, cwd));
  return named.findLast((evidence) => "receipt" in evidence) ?? named.at(-1) ??
    { flaw: "The report names no receipt." };
}

export async function examineReceipt(path: string, child: Child, session: Session, cwd: string): Promise<Evidence> {
  try {
    const receipt = readReceipt(session.project, path, cwd);
    const resolved = await resolveChecks(receipt.root, session.env, session);
    const judged = session.work().judgedReceipts?.find((known) => known.receipt === receipt.id);
    const flaw = resolved.obstacles[0] ?? flawInRun(receipt, resolved, judged) ?? flawInCover(receipt, child, session);
    const ownCommands = resolved.checks.length ? [] : receipt.results.map(({ command }) => command);
    return flaw ? { flaw } : { receipt, ownCommands, findings: judged?.findings ?? [] };
  } catch (error) {
    if (error instanceof BelayError) return { flaw: error.message };
    throw error;
  }
}

function receiptsNamedIn(report: string): string[] {
  return report.split(/[\s"'`()<>[\],;*=]+/)
    .filter((word) => RECEIPT_NAME.test(word))
    // The store's path may hold spaces, so a receipt in it goes by its name alone.
    .map((word) => /\.belay\/receipts\/([\w-]+)(?:\.\w+)?\W*$/.exec(word)?.[1] ?? word.replace(/^\w+:|[.:!]$/g, ""))
    .slice(-MOST_NAMED);
}

/** Why a run is no evidence for anyone's work. A test that failed on the baseline, or an accepted failure, is no flaw. */
export function flawInRun(receipt: Receipt, resolved: ResolvedChecks, judged?: JudgedReceipt): string | undefined {
  const { id, source, results, unsteady } = receipt;
  const { acceptedFailures } = resolved;
  const checks = resolved.checks.map(commandLine);
  const checkOf = (result: CommandResult) => checks.find((command) => isStoredCommand(result.command, command));
  const isFailure = (result: CommandResult) =>
    result.exitCode !== 0 && !isAcceptedRun(acceptedFailures, checkOf(result) ?? "", result);
  // A check that fails without naming a test could hide a new failure behind an old one.
  const isOpaque = (result: CommandResult) => failureNames(result).includes(result.name);
  const unexcused = results.filter(isFailure).filter((result) => !judged || isOpaque(result));
  const newFailures = judged?.newFailures.filter((failure) => !isAcceptedFailure(acceptedFailures, failure, source));
  const failed = unexcused.length ? unexcused.map(({ command }) => command) : newFailures ?? [];
  if (failed.length) return `In receipt ${quoted(id)}, ${listed(failed.map((failure) => quoted(failure)))} failed.`;
  const [changedScript] = judged ? [] : resolved.changedScripts;
  if (changedScript) return `${changedScript}, so only a run of all the checks is evidence.`;
  if (unsteady.length) return `The source changed while receipt ${quoted(id)} was being made.`;
  if (checks.length && !results.some(checkOf)) return `Receipt ${quoted(id)} covers none of the project's checks.`;
}

function flawInCover({ id, root, startedAt }: Receipt, child: Child, session: Session): string | undefined {
  const { lastEditAt = 0, lastEdited } = child;
  const writtenAt = (path: string) => lstatOf(path)?.mtime?.getTime() ?? 0;
  const storedAt = writtenAt(receiptPath(session.project, id));
  // A shell edit is noted before its command runs, and that command may record first and edit afterwards,
  // even within the same tick of the file system's clock.
  if (startedAt < lastEditAt || lastEdited.some((path) => writtenAt(path) >= storedAt)) {
    return `Receipt ${quoted(id)} is older than the subagent's last edit.`;
  }
  if (startedAt < (child.startedAt ?? 0)) return `Receipt ${quoted(id)} is older than the subagent.`;
  if (lastEdited.length && !lastEdited.some((path) => worktreeHolding(path, root) === root)) {
    return `Receipt ${quoted(id)} was made in another working tree than the subagent's edits. Record one there.`;
  }
}
