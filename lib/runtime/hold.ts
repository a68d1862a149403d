import { messageOf } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import type { Event } from "../harness/event.ts";
import { contextFill } from "../harness/signals.ts";
import { decideStop, type Release, STALL_LIMIT } from "../model/stop.ts";
import { runningJobs } from "../session/jobs.ts";
import { EDITED_THIS_TURN } from "../session/state.ts";
import type { Handler, HookContext } from "./hook.ts";
import type { StopCheck, StopReason } from "./stop_reason.ts";
import { type Message, notify, sendBack, type Verdict } from "./verdict.ts";
import { adviceOnWaiting, willWake } from "./waiting.ts";
import { failureNotice } from "./wording.ts";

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
      const partings: Message[] = [];
      const reasons = {
        news: await gather(news, event, context, { failures, partings }),
        duties: await gather(duties, event, context, { failures, partings }),
      };
      if (reasons.news.length || reasons.duties.length) {
        return decideHold(reasons, failures, event, context);
      }
      if (failures.length) throw failures[0];
      return partings;
    },
  };
}

async function gather(
  checks: StopCheck[],
  event: Event<"stop">,
  context: HookContext,
  { failures, partings }: { failures: unknown[]; partings: Message[] },
): Promise<StopReason[]> {
  const reasons: StopReason[] = [];
  for (const check of checks.filter(({ feature }) => context.settings.features[feature])) {
    try {
      const answer = await check.findReason(event, context);
      if (answer && "progress" in answer) reasons.push(answer);
      else if (answer) partings.push(answer);
    } catch (error) {
      failures.push(error);
    }
  }
  return reasons;
}

/** Counts the hold before it is made, so that a Stop hook that cannot count lets go. */
async function decideHold(
  { news, duties }: { news: StopReason[]; duties: StopReason[] },
  failures: unknown[],
  event: Event<"stop">,
  { session, settings, harness, env, belay }: HookContext,
): Promise<Verdict[]> {
  const checks = session.record.pins?.checks.map(({ command }) => command) ?? [];
  const isWaiting = duties.length > 0 && await willWake(event.background, { cwd: event.cwd, env, checks });
  const reasons = isWaiting && news.length ? news : [...news, ...duties];
  const paused = session.readableWork()?.paused;
  const facts = {
    progress: reasons.flatMap(({ progress }) => progress),
    maxHolds: settings.workflow.max_holds,
    paused: paused !== undefined,
    waiting: isWaiting && !news.length,
    contextFill: contextFill(harness.name, event),
    cannotHold: event.cannotHold,
  };
  const release = await session.update((record) => {
    const { release, counter } = decideStop(record.stop, facts);
    record.stop = counter;
    return release;
  });
  const notices = failures.map((failure) => notify(failureNotice(messageOf(failure))));
  if (release) {
    const state = duties.length ? "The work is unverified." : "The next prompt brings the agent its news.";
    return [...notices, notify(`Belay let the agent stop: ${explain(release, paused, facts.maxHolds)}. ${state}`)];
  }
  const texts = [];
  if (duties.length && !isWaiting) texts.push(adviceOnWaiting(event.background, await runningJobs(session), belay));
  for (const reason of reasons) texts.push(await reason.words());
  return [...notices, ...texts.flatMap((text) => text ? [sendBack(text)] : [])];
}

function explain(release: Release, paused: string | undefined, maxHolds: number): string {
  return {
    paused: `it paused for you, saying ${quoted(paused ?? "", 400)}`,
    waiting: "it is waiting for background work or a scheduled wake-up",
    context: "its context is nearly full",
    stalled: `it was sent back ${STALL_LIMIT} times without progress`,
    exhausted: `it has been sent back ${maxHolds} times since you last spoke`,
    harness: "the harness lets hooks send it back no more times in a row",
  }[release];
}
