/** The answer of a hook that crashed outside its handlers. */
import type { Env } from "../base/env.ts";
import { BelayError, messageOf } from "../base/errors.ts";
import type { Event, HookName } from "../harness/event.ts";
import type { Harness } from "../harness/harness.ts";
import type { Reading } from "../harness/parts/adapter.ts";
import { Session } from "../session/session.ts";
import { isRepositoryOff } from "../session/switch.ts";
import { effectsOf } from "../shell/call.ts";
import { renderFinding } from "./finding.ts";
import { holdUnjudged, isDestructive } from "./unjudged.ts";

/** Holds a tool call that may destroy something. For any other payload it throws `crash` again, to be reported. */
export async function holdAfterCrash(
  crash: unknown,
  hook: HookName,
  payload: unknown,
  harness: Harness,
  env: Env,
): Promise<object | undefined> {
  if (hook !== "pre-tool-use") throw crash;
  const hold = holdUnjudged(messageOf(crash));
  const reason = renderFinding(hold);

  let reading: Reading;
  try {
    reading = harness.read(payload, env);
  } catch (error) {
    // A payload of the wrong shape names no call. After any other error, the call could be anything.
    if (error instanceof BelayError) throw crash;
    return harness.encodeBlind(hook, { deny: reason, notice: hold.summary });
  }

  const { event } = reading;
  if (event?.hook !== "pre-tool-use" || isSwitchedOff(event, env) || !await mayDestroy(event, env)) throw crash;
  const refusal = harness.canAsk && !reading.cannotAsk ? { ask: reason } : { deny: reason };
  return reading.encode({ ...refusal, notice: hold.summary });
}

async function mayDestroy({ call, cwd }: Event<"pre-tool-use">, env: Env): Promise<boolean> {
  try {
    return isDestructive(call, await effectsOf(call, env), cwd);
  } catch {
    return true;
  }
}

function isSwitchedOff(event: Event, env: Env): boolean {
  try {
    const record = Session.open(event.session, env)?.record;
    return record?.off || isRepositoryOff(record?.launchFolder ?? event.cwd, env);
  } catch {
    // A switch that cannot be read leaves the guards on.
    return false;
  }
}
