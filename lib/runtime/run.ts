/** The way of one event, and the only code that writes a hook's stdout or ends its process. */
import { writeAll } from "../base/files.ts";
import type { HookName } from "../harness/event.ts";
import type { Harness } from "../harness/harness.ts";
import { loadHarness } from "../harness/load.ts";
import { harnessFromRuntime, isHarnessName } from "../harness/names.ts";
import { isEnvironmentOff } from "../session/switch.ts";
import { blindAnswer, unknownHarness } from "./failures.ts";
import type { Hook } from "./hook.ts";
import { type HookSet, respond } from "./respond.ts";
import { readPayload } from "./stdin.ts";

/** Runs a hook as this process: reads the payload, runs the handlers within the deadline, answers and exits. */
export function runHook<Name extends HookName>(hook: Hook<Name>): Promise<never> {
  const load = (name: HookName) => Promise.resolve(name === hook.name ? hook as unknown as Hook : undefined);
  return serve(hook.name, { load, isBelay: false });
}

export async function serve(name: HookName, hooks: HookSet): Promise<never> {
  // A handler that was left behind at its deadline may still fail, and must not take the answer with it.
  addEventListener("unhandledrejection", (event) => event.preventDefault());
  const stated = statedHarness(Deno.args);
  if (!isHarnessName(stated)) {
    console.error(unknownHarness(name, stated));
    // With 2 or more, a harness would block what the user is doing.
    Deno.exit(1);
  }
  const output = await answer(name, hooks, await loadHarness(stated));
  if (output) writeAll(Deno.stdout, `${JSON.stringify(output)}\n`);
  Deno.exit(0);
}

function statedHarness(args: string[]): string | undefined {
  const flag = args.findIndex((arg) => /^--harness(=|$)/.test(arg));
  if (flag < 0) return harnessFromRuntime(Deno.env.get("COC_RUNTIME"));
  return args[flag]?.split("=")[1] ?? args[flag + 1];
}

async function answer(name: HookName, hooks: HookSet, harness: Harness): Promise<object | undefined> {
  const isOff = hooks.isBelay && isEnvironmentOff(Deno.env);
  try {
    const payload = await readPayload();
    return isOff ? undefined : await respond(payload, hooks, harness, Deno.env);
  } catch (error) {
    return isOff ? undefined : blindAnswer(name, harness, error);
  }
}
