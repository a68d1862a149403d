/** What is said when a hook, or one of its handlers, cannot do its work. */
import { BelayError, messageOf } from "../base/errors.ts";
import type { Event, HookName } from "../harness/event.ts";
import type { Harness } from "../harness/harness.ts";
import { HARNESS_NAMES } from "../harness/names.ts";
import { LimitError } from "../shell/limits.ts";
import type { HandlerResults } from "./dispatch.ts";
import type { Handler, HookContext } from "./hook.ts";
import type { Verdict } from "./verdict.ts";
import { failedGate, overLimit } from "./wording.ts";

export function unknownHarness(hook: HookName, stated: string | undefined): string {
  const problem = stated ? `does not know the harness ${JSON.stringify(stated)}` : "was not told the harness";
  return `Belay's ${hook} hook ${problem}, and did nothing. Pass --harness ${HARNESS_NAMES.join("|")}.`;
}

/** The answer of a hook that could not get as far as its handlers. */
export function blindAnswer(hook: HookName, harness: Harness, error: unknown): object | undefined {
  return harness.encodeBlind(
    hook,
    error instanceof LimitError && hook === "pre-tool-use"
      ? { deny: `Belay refused this call: ${error.message}. Split it into smaller calls.` }
      : { notice: `Belay skipped its ${hook} hook: ${messageOf(error)}` },
  );
}

/** Adds what a handler's failure means to the results. True if it refuses the call outright, so that no other need run. */
export async function recordFailure(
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
