/** `belay check`, which works with or without a session. */
import type { Env } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { projectRoot } from "../../base/repository.ts";
import { type CommandRunner, evidenceFor, TreeEvidence } from "../../evidence/evidence.ts";
import { type CommandResult, receiptPath } from "../../evidence/receipts.ts";
import { assertKnownChecks } from "../../evidence/resolve.ts";
import { evidenceNotes, missingEvidence, NO_CHECKS } from "../../model/done.ts";
import { treeOfCommand } from "../../session/command_tree.ts";
import { recentSessions } from "../../session/directory.ts";
import type { Session } from "../../session/session.ts";
import { loadSettings } from "../../settings/load.ts";
import { projectStore } from "../../state/store.ts";

interface CheckCommand {
  session?: Session;
  cwd: string;
  env: Env;
  /** The checks to run; by default all. */
  names: string[];
  runner: CommandRunner;
}

export interface CheckReport {
  /** The working tree that was checked. */
  root: string;
  passed: boolean;
  /** The receipt's path, if any check was run. */
  receipt: string | null;
  results: CommandResult[];
  missing: string[];
  /** What `missing` says beyond the failures among `results`, which were shown as they ran. */
  unshown: string[];
  notes: string[];
}

export async function runNamedChecks({ session, cwd, env, names, runner }: CheckCommand): Promise<CheckReport> {
  const evidence = session
    ? evidenceFor({ session, caller: "cli" }, await treeOfCommand(session, cwd))
    : evidenceWithoutSession(cwd, env);
  assertKnownChecks(names, (await evidence.checks()).checks);
  const receipt = await evidence.runChecks(runner, names.length ? names : "all");
  const status = await evidence.status();
  if (!status.checks.length) throw new BelayError(status.obstacles[0] ?? NO_CHECKS);
  const missing = missingEvidence(status);
  const failed = receipt?.results.filter(({ exitCode }) => exitCode).map(({ name }) => name) ?? [];
  const unshown = status.checks.filter(({ name, state }) => state !== "failed" || !failed.includes(name));
  return {
    root: evidence.tree.root,
    passed: !missing.length,
    receipt: receipt ? receiptPath(evidence.tree.store, receipt.id) : null,
    results: receipt?.results ?? [],
    missing,
    unshown: missingEvidence({ ...status, checks: unshown }),
    notes: evidenceNotes(status),
  };
}

/** A receipt is about a tree, not a session, so it goes where the latest session in this tree will look. */
function evidenceWithoutSession(cwd: string, env: Env): TreeEvidence {
  const [newest] = recentSessions(cwd, env);
  const root = projectRoot(cwd, env);
  const store = newest?.root() === root ? newest.project : projectStore(root);
  return new TreeEvidence({ root, store, cache: store, env }, undefined, loadSettings(root, env, cwd));
}
