import type { CheckStanding } from "../model/gates.ts";
import type { Session } from "../session/session.ts";
import { isVouchedFor, receiptPath } from "./receipts.ts";
import type { ResolvedChecks } from "./resolve.ts";
import { isStoredCommand } from "./stored_command.ts";
import { presentHash, type Tree, treeDocument } from "./tree.ts";

/** Hooks keep their hashing cache out of the project; the CLI may be able to write nowhere else. */
export function treeOf(session: Session, root: string, caller: "hook" | "cli"): Tree {
  return { root, store: session.project, cache: caller === "hook" ? session.home : session.project, env: session.env };
}

/** What the receipts say about the source as it is now. It runs no check. `checks` may still be on their way, as git works meanwhile. */
export async function checkStanding(
  tree: Tree,
  checks: ResolvedChecks | Promise<ResolvedChecks>,
): Promise<CheckStanding> {
  const [source, resolved] = await Promise.all([presentHash(tree), checks]);
  const { runs } = treeDocument(tree).readOrEmpty();
  return {
    source,
    obstacles: resolved.obstacles,
    notes: resolved.notes,
    checks: resolved.checks.map(({ name, command }) => {
      const run = runs.find((run) => isStoredCommand(run.command, command) && run.source === source);
      if (!run || !isVouchedFor(tree.store, run)) return { name, command, state: "unrun" };
      const failure = resolved.acceptedFailures.includes(command) ? "accepted" : "failed";
      const state = run.exitCode === 0 ? "passed" : failure;
      return { name, command, state, exitCode: run.exitCode, receipt: receiptPath(tree.store, run.receipt) };
    }),
  };
}
