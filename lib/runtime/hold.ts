import type { Event } from "../harness/event.ts";
import type { Handler, HookContext } from "./hook.ts";
import type { Plea, StopReason } from "./stop_reason.ts";
import { notify } from "./verdict.ts";

/**
 * The one handler that can hold a Stop. `news` is worth a turn even while background work runs; `duties` wait for it.
 */
export function holdFor(news: StopReason[], duties: StopReason[]): Handler<"stop"> {
  return {
    id: "hold",
    whenFailed({ session }) {
      const { hasWork, turnMarks } = session.record;
      if (!hasWork && !turnMarks.includes("edited") && !session.readableWork()?.cycle) return undefined;
      return notify("Belay let the agent stop, as it could not tell whether the work is done. The work is unverified.");
    },
    async run(event, context) {
      const failures: unknown[] = [];
      const pleas = {
        news: await gather(news, event, context, failures),
        duties: await gather(duties, event, context, failures),
      };
      if (pleas.news.length || pleas.duties.length) {
        return (await import("./decide_hold.ts")).decideHold(pleas, failures, event, context);
      }
      if (failures.length) throw failures[0];
    },
  };
}

async function gather(
  reasons: StopReason[],
  event: Event<"stop">,
  context: HookContext,
  failures: unknown[],
): Promise<Plea[]> {
  const pleas: Plea[] = [];
  for (const reason of reasons.filter(({ feature }) => context.settings.features[feature])) {
    try {
      const plea = await reason.plead(event, context);
      if (plea) pleas.push(plea);
    } catch (error) {
      failures.push(error);
    }
  }
  return pleas;
}
