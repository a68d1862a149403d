/** Keeps the tree that a turn is compared with. */
import * as z from "zod/mini";
import { LATE, within } from "../../base/deadline.ts";
import { BelayError } from "../../base/errors.ts";
import { isLargeRepository } from "../../base/repository.ts";
import { TURN_START } from "../../evidence/turn/start.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import type { SessionState } from "../../session/state.ts";
import { treeOfTurn } from "./tree.ts";

/** Since the process started. */
const READING_ENDS_MS = 3000;

/** The prompt did not wait for a large tree to be read, so the turn's first call must. */
const START_IS_DUE: SessionState<boolean> = { name: "turn.start-is-due", lasts: "turn", schema: z.boolean };

export const keepTurnStart: Handler<"user-prompt-submit"> = {
  id: "keep-turn-start",
  feature: "workflow",
  async run({ fromPerson, cwd }, context) {
    const { session, settings } = context;
    const hasChecks = session.record.pins?.checks.length || Object.keys(settings.checks).length;
    if (!fromPerson || !hasChecks || !settings.workflow.ask_for_checks || !session.readableWork()) return;
    if (isLargeRepository(await treeOfTurn(session, cwd))) await session.set(START_IS_DUE, true);
    else await startTurnHere(cwd, context);
  },
};

export const keepDueTurnStart: Handler<"pre-tool-use"> = {
  id: "keep-due-turn-start",
  feature: "workflow",
  actors: "all",
  async run({ cwd }, context) {
    if (!context.session.get(START_IS_DUE)) return;
    // Cleared last, so that a call beside this one waits too.
    await startTurnHere(cwd, context).finally(() => context.session.set(START_IS_DUE, false));
  },
};

/** What a cycle or goal has answered for, the rest of the turn need not. */
export const moveTurnStart: Handler<"post-tool-use"> = {
  id: "move-turn-start",
  feature: "workflow",
  async run({ cwd }, context) {
    const { session } = context;
    const lastJudged = session.readableWork()?.lastJudged?.source;
    const start = lastJudged && session.get(TURN_START);
    if (!start || start.lastJudged === lastJudged) return;
    await session.set(TURN_START, { ...start, lastJudged });
    await startTurnHere(cwd, context, lastJudged);
  },
};

/** With `onlyAt`, it does so only if the source has that hash. */
async function startTurnHere(cwd: string, { session, settings }: HookContext, onlyAt?: string): Promise<void> {
  const { evidenceFor } = await import("../../evidence/evidence.ts");
  const { takeStartingPoint } = await import("../../evidence/work/starting_point.ts");
  try {
    const evidence = evidenceFor({ session, caller: "hook", settings }, await treeOfTurn(session, cwd));
    const start = await within(READING_ENDS_MS - performance.now(), takeStartingPoint(evidence, "turn"));
    if (start === LATE || (onlyAt && start.source !== onlyAt)) return;
    await session.set(TURN_START, { ...start, lastJudged: session.work().lastJudged?.source });
  } catch (error) {
    // Stop then goes by the edits that hooks saw, and reports what keeps the tree from being read.
    if (!(error instanceof BelayError)) throw error;
  }
}
