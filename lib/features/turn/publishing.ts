/** The handlers for commits, pushes and pull requests. What judges them loads only for such a call. */
import type { Handler } from "../../runtime/hook.ts";
import type { Effects } from "../../shell/effects.ts";
import { HOOKED_ATTEMPTS } from "./attempts.ts";
import { callKey } from "./call_key.ts";

export const holdFailingPush: Handler<"pre-tool-use"> = {
  id: "failing-push",
  feature: "workflow",
  actors: "all",
  async run(event, context) {
    if (!context.settings.workflow.ask_for_checks || context.isRefused()) return;
    const effects = await context.effects();
    if (!hasRun(effects, "git", "push") && !hasRun(effects, "gh", "pr")) return;
    const { judgePush } = await import("./failing_push.ts");
    return await judgePush(event, context);
  },
};

export const holdHookBypass: Handler<"pre-tool-use"> = {
  id: "hook-bypass",
  feature: "workflow",
  actors: "all",
  async run(event, context) {
    if (!context.settings.workflow.ask_for_checks) return;
    const effects = await context.effects();
    if (!hasRun(effects, "git", "commit") && !hasRun(effects, "git", "push")) return;
    const { judgeBypass } = await import("./hook_bypass.ts");
    return await judgeBypass(event, context);
  },
};

export const noteHookRefusal: Handler<"post-tool-use"> = {
  id: "note-hook-refusal",
  feature: "workflow",
  actors: "all",
  async run(event, { session }) {
    if (!session.get(HOOKED_ATTEMPTS)?.some(({ call }) => call === callKey(event))) return;
    const { settleAttempts } = await import("./hook_bypass.ts");
    await settleAttempts(event, session);
  },
};

function hasRun({ runs }: Effects, program: string, word: string): boolean {
  return runs.some((run) => run.program === program && run.args.includes(word));
}
