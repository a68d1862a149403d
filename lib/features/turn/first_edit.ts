import { relative } from "@std/path/posix";
import * as z from "zod/mini";
import { isInside } from "../../base/folders.ts";
import { worktreeHolding } from "../../base/repository.ts";
import { isPlainTurn } from "../../evidence/turn/start.ts";
import type { Handler } from "../../runtime/hook.ts";
import { inform } from "../../runtime/verdict.ts";
import { EDITED_THIS_TURN, type SessionState, stateChange } from "../../session/state.ts";

const TOLD_OF_CHECK: SessionState<boolean> = { name: "turn.told-of-check", lasts: "context", schema: z.boolean };

/** Enough to tell what a call that names thousands of files is about. */
const MOST_PATHS = 20;

/** An agent that knows of `belay check` need not be sent back for it. */
export const mentionCheck: Handler<"post-tool-use"> = {
  id: "mention-check",
  feature: "workflow",
  async run(_event, context) {
    const { session, settings } = context;
    const checks = session.record.pins?.checks ?? [];
    if (!checks.length || session.get(TOLD_OF_CHECK) || !session.get(EDITED_THIS_TURN)) return;
    if (!isPlainTurn(session, settings) || session.work().closed) return;

    const { writes, deletes } = await context.effects();
    const paths = [...writes, ...deletes].slice(0, MOST_PATHS).flatMap(({ path }) => {
      const tree = worktreeHolding(path, session.root());
      return tree && path !== tree && !isInside(session.project.root, path) ? [relative(tree, path)] : [];
    });
    if (!paths.length) return;
    const { affectedChecks } = await import("../../evidence/coverage.ts");
    if (!affectedChecks(checks, paths, settings).length) return;
    const { checkCounts } = await import("./wording.ts");
    return inform(checkCounts(context.belay), { sets: stateChange(TOLD_OF_CHECK, true) });
  },
};
