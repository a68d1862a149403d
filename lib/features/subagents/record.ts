import { BelayError, UsageError } from "../../base/errors.ts";
import { lines, listed, quoted } from "../../base/text.ts";
import { type Receipt, receiptPath } from "../../evidence/receipts.ts";
import { assertKnownChecks, keepAddedChecks, resolveChecks } from "../../evidence/resolve.ts";
import type { NamedCommand } from "../../evidence/run_command.ts";
import { type Tree, treeOf } from "../../evidence/tree.ts";
import type { Check } from "../../model/pins.ts";
import { unsettledChildren } from "../../session/children.ts";
import type { Session } from "../../session/session.ts";
import { treeForEvidence } from "../../session/working_tree.ts";
import { flawInRun } from "./evidence.ts";

export interface EvidenceRequest {
  cwd: string;
  /** The checks to run; by default all. */
  names: string[];
  /** A command line of the subagent's own, or "". */
  command: string;
  /** How the caller runs `evidence record`, for messages. */
  recordCommand: string;
  run(tree: Tree, commands: NamedCommand[]): Promise<Receipt>;
}

export interface RecordedEvidence {
  receipt: Receipt;
  path: string;
  /** Why the receipt is no evidence. */
  flaw?: string;
  /** Some subagent was released without evidence, and the receipt may settle that. */
  hasUnsettled: boolean;
}

export async function recordEvidence(session: Session, request: EvidenceRequest): Promise<RecordedEvidence> {
  const root = treeForEvidence(session, request.cwd);
  const resolved = await resolveChecks(root, session.env, session);
  if (resolved.obstacles.length) throw new BelayError(lines(...resolved.obstacles));
  const commands = chooseCommands(resolved.checks, request);
  await keepAddedChecks(session, resolved);
  const receipt = await request.run(treeOf(session, root, "cli"), commands);
  return {
    receipt,
    path: receiptPath(session.project, receipt.id),
    flaw: flawInRun(receipt, resolved),
    hasUnsettled: unsettledChildren(session, session.work()).length > 0,
  };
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
