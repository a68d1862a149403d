/** The way of one event, and the only code that writes a hook's stdout or ends its process. */
import { setTimersAfter } from "../base/deadline.ts";
import { writeAll } from "../base/files.ts";
import type { HookName } from "../harness/event.ts";
import { type Harness, HARNESSES } from "../harness/harness.ts";
import { harnessFromRuntime, isHarnessName } from "../harness/names.ts";
import { isEnvironmentOff } from "../session/switch.ts";
import { holdAfterCrash } from "./crash.ts";
import { blindAnswer, unknownHarness } from "./failures.ts";
import type { Hook } from "./hook.ts";
import { type HookSet, respond } from "./respond.ts";
import { arrivedPayload, type FirstRead, readPayload, startReading } from "./stdin.ts";

/** Runs a hook as this process: reads the payload, runs the handlers within the deadline, answers and exits. */
export function runHook<Name extends HookName>(hook: Hook<Name>): Promise<never> {
  const load = (name: HookName) => Promise.resolve(name === hook.name ? hook as unknown as Hook : undefined);
  return serve(hook.name, { load, isBelay: false });
}

export async function serve(name: HookName, hooks: HookSet): Promise<never> {
  const stated = statedHarness(Deno.args);
  if (!isHarnessName(stated)) {
    console.error(unknownHarness(name, stated));
    // With 2 or more, a harness would block what the user is doing.
    Deno.exit(1);
  }
  const reading = startReading();
  const output = await answer(name, hooks, HARNESSES[stated], reading);
  try {
    if (output) writeAll(Deno.stdout, `${JSON.stringify(output)}\n`);
  } finally {
    // Even if the harness no longer listens, as a read of stdin that is still under way would keep the process alive.
    Deno.exit(0);
  }
}

function statedHarness(args: string[]): string | undefined {
  const flag = args.findIndex((arg) => `${arg}=`.startsWith("--harness="));
  if (flag < 0) return harnessFromRuntime(Deno.env.get("COC_RUNTIME"));
  return args[flag]?.split("=")[1] ?? args[flag + 1];
}

async function answer(
  name: HookName,
  hooks: HookSet,
  harness: Harness,
  reading: FirstRead,
): Promise<object | undefined> {
  const isOff = hooks.isBelay && isEnvironmentOff(Deno.env);
  try {
    const arrived = hooks.isBelay ? arrivedPayload(reading) : undefined;
    if (arrived) setTimersAfter(secondTurn(reading).finally(ignoreStrayFailures));
    else ignoreStrayFailures();
    const payload = arrived ?? await readPayload(reading);
    if (isOff) return undefined;
    return await respond(payload, hooks, harness, Deno.env)
      .catch((crash) => holdAfterCrash(crash, name, payload.value, harness, Deno.env));
  } catch (error) {
    return isOff ? undefined : blindAnswer(name, harness, error);
  }
}

/** Two turns of the event loop, without a timer. A lock that is free has been granted by then. */
function secondTurn({ count }: FirstRead): Promise<unknown> {
  return count.then(() => Deno.realPath("/"));
}

/** A handler that was left behind at its deadline may still fail, and must not take the answer with it. */
function ignoreStrayFailures(): void {
  addEventListener("unhandledrejection", (event) => event.preventDefault());
}
