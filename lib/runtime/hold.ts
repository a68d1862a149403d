import type { Event } from "../harness/event.ts";
import { EDITED_THIS_TURN } from "../session/state.ts";
import type { Handler, HookContext } from "./hook.ts";
import type { StopCheck, StopReason } from "./stop_reason.ts";
import { notify } from "./verdict.ts";

/**
 * The one handler that can hold a Stop. `news` is worth a turn even while background work runs; `duties` wait for it.
 */
export function holdFor(news: StopCheck[], duties: StopCheck[]): Handler<"stop"> {
  return {
    id: "hold",
    whenFailed({ session }) {
      const mayHaveWork = session.record.hasWork || session.get(EDITED_THIS_TURN) || session.readableWork()?.cycle;
      if (!mayHaveWork) return undefined;
      return notify("Belay let the agent stop, as it could not tell whether the work is done. The work is unverified.");
    },
    async run(event, context) {
      const failures: unknown[] = [];
      const reasons = {
        news: await gather(news, event, context, failures),
        duties: await gather(duties, event, context, failures),
      };
      if (reasons.news.length || reasons.duties.length) {
        return (await import("./decide_hold.ts")).decideHold(reasons, failures, event, context);
      }
      if (failures.length) throw failures[0];
    },
  };
}

async function gather(
  checks: StopCheck[],
  event: Event<"stop">,
  context: HookContext,
  failures: unknown[],
): Promise<StopReason[]> {
  const reasons: StopReason[] = [];
  for (const check of checks.filter(({ feature }) => context.settings.features[feature])) {
    try {
      const reason = await check.findReason(event, context);
      if (reason) reasons.push(reason);
    } catch (error) {
      failures.push(error);
    }
  }
  return reasons;
}
