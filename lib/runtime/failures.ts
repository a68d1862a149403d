/** What is said when a hook cannot get as far as its handlers. */
import { messageOf } from "../base/errors.ts";
import type { HookName } from "../harness/event.ts";
import type { Harness } from "../harness/harness.ts";
import { HARNESS_NAMES } from "../harness/names.ts";
import { LimitError } from "../shell/limits.ts";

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
