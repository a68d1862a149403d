import { LATE, within } from "../base/deadline.ts";
import type { Env } from "../base/env.ts";
import { BelayError, messageOf } from "../base/errors.ts";
import { belayCommand } from "../base/executable.ts";
import { once } from "../base/once.ts";
import type { Event } from "../harness/event.ts";
import type { Harness, Reading } from "../harness/harness.ts";
import { parseChatCommand } from "../model/chat.ts";
import type { Settings } from "../settings/load.ts";
import type { Session } from "../session/session.ts";
import { effectsOf } from "../shell/call.ts";
import { noEffects } from "../shell/effects.ts";
import { LimitError } from "../shell/limits.ts";
import { isAllowed } from "./held_calls.ts";
import type { Handler, Hook, HookContext } from "./hook.ts";
import type { Payload } from "./stdin.ts";
import type { Verdict } from "./verdict.ts";
import { failedGate, overLimit } from "./wording.ts";

/** What all events of one payload share. */
export interface HookRun {
  harness: Harness;
  env: Env;
  session: Session;
  settings: Settings;
  reading: Reading;
  payload: Payload;
  isOff: boolean;
  /** In milliseconds since the process started. */
  deadline: number;
}

export interface HandlerVerdict {
  verdict: Verdict;
  event: Event;
  handler: Handler;
}

export interface HandlerResults {
  verdicts: HandlerVerdict[];
  failures: string[];
}

/** Of the time that is left, a handler gets this much, so that a hung one starves no other. */
const SHARE = 0.8;
const LEAST_HANDLER_MS = 30;

export async function runHandlers(hook: Hook, event: Event, run: HookRun, results: HandlerResults): Promise<void> {
  const context = contextFor(event, run, results);
  for (const handler of hook.handlers) {
    if (!applies(handler, event, run)) continue;
    try {
      const running = Promise.resolve(handler.run(event, context));
      const timeLeft = run.deadline - performance.now();
      const timeLimit = Math.max(LEAST_HANDLER_MS, timeLeft * SHARE);
      const reply = await within(timeLimit, running);
      if (reply === LATE) throw new Error("it ran out of time");
      for (const verdict of [reply].flat()) {
        if (verdict) results.verdicts.push({ verdict, event, handler });
      }
    } catch (error) {
      if (await recordFailure(error, handler, event, context, results)) return;
    }
  }
}

/** Adds what a handler's failure means to the results. True if it refuses the call outright, so that no other need run. */
async function recordFailure(
  error: unknown,
  handler: Handler,
  event: Event,
  context: HookContext,
  results: HandlerResults,
): Promise<boolean> {
  const add = (verdict: Verdict | undefined) => verdict && results.verdicts.push({ verdict, event, handler });
  if (error instanceof LimitError && event.hook === "pre-tool-use") {
    add(overLimit(error.message));
    return true;
  }
  if (handler.failsClosed?.(event)) add(failedGate(handler.id, messageOf(error), context.belay));
  add(await handler.whenFailed?.(context, event, messageOf(error)));
  // An expected failure, such as a broken store, is one fact however many handlers meet it.
  results.failures.push(error instanceof BelayError ? error.message : `${handler.id} failed: ${messageOf(error)}`);
  return false;
}

function applies({ feature, actors = "root", runsWhenOff }: Handler, { actor }: Event, run: HookRun): boolean {
  if (run.isOff && !runsWhenOff) return false;
  return (!feature || run.settings.features[feature]) && (actors === "all" || actors === actor.role);
}

function contextFor(event: Event, run: HookRun, results: HandlerResults): HookContext {
  const { harness, env, session, settings, reading, payload, isOff } = run;
  const belay = once(() => belayCommand(env));
  const hasFinding = (severity: string) =>
    results.verdicts.some(({ verdict }) => verdict.kind === "finding" && verdict.severity === severity);
  return {
    harness,
    env,
    session,
    settings,
    isOff,
    get belay() {
      return belay();
    },
    reachesModel: reading.reachesModel,
    chat: event.hook === "user-prompt-submit" && event.fromPerson ? parseChatCommand(event.prompt) : undefined,
    effects: once(async () => "call" in event ? await effectsOf(event.call, env) : noEffects()),
    approvedPlan: () => harness.approvedPlan(event, payload.value, env),
    isRefused() {
      if (hasFinding("block")) return true;
      const isHeld = hasFinding("halt-and-report") && !harness.canAsk;
      return isHeld && "call" in event && !isAllowed(session.record, event.call);
    },
  };
}
