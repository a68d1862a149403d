import { BelayError } from "../base/errors.ts";
import { ownExecutable } from "../base/executable.ts";
import { projectRoot } from "../base/repository.ts";
import { bullets, lines, quoted } from "../base/text.ts";
import { receiptPath } from "../evidence/receipts.ts";
import { resolveChecks } from "../evidence/resolve.ts";
import { checkStanding, treeOf } from "../evidence/standing.ts";
import type { Tree } from "../evidence/tree.ts";
import { startJob } from "../features/jobs/start.ts";
import { checkNotes, checksWant, NO_CHECKS } from "../model/gates.ts";
import { recentSessions } from "../session/directory.ts";
import { projectStore } from "../state/store.ts";
import type { Command, CommandContext } from "./command.ts";
import { treeOfCommand } from "./place.ts";
import { runPinnedChecks } from "./running.ts";

export const command: Command = {
  summary: "Run the project's checks and keep a receipt",
  flags: { background: { help: "Run them as a background job" } },
  async run(context) {
    if (context.flag("background")) {
      return await startJob(
        context,
        [ownExecutable() ?? "belay", "check", `--session=${context.session().id}`],
        "belay check",
      );
    }
    const session = context.namedSession();
    const tree = session ? treeOf(session, await treeOfCommand(context, session), "cli") : treeWithoutSession(context);
    const receipt = await runPinnedChecks(context, tree, "all");
    const standing = await checkStanding(tree, resolveChecks(tree.root, context.env, session));
    if (!standing.checks.length) throw new BelayError(standing.obstacles[0] ?? NO_CHECKS);
    const missing = checksWant(standing);
    const notes = checkNotes(standing);
    const text = lines(
      missing.length ? `The checks have not passed:\n${bullets(missing)}` : "The checks passed on the present source.",
      session && tree.root !== session.root() && `Working tree: ${quoted(tree.root, 400)}`,
      bullets(notes),
      !missing.length && session?.work().cycle && `Next: ${context.hint("next")}`,
    );
    const path = receipt ? receiptPath(tree.store, receipt.id) : null;
    const json = { passed: !missing.length, receipt: path, results: receipt?.results ?? [], missing, notes };
    return { ok: !missing.length, text, json };
  },
};

/** A receipt is about a tree, not a session, so it goes where the latest session in this tree will look. */
function treeWithoutSession({ cwd, env }: CommandContext): Tree {
  const [newest] = recentSessions(cwd, env);
  const root = projectRoot(cwd);
  const store = newest?.root() === root ? newest.project : projectStore(root);
  return { root, store, cache: store, env };
}
