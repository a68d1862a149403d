/** A hook's process from start to end. This is the only code that writes its stdout or ends it. */
import { writeAll } from "../base/files.ts";
import type { HookName } from "../harness/event.ts";
import { guestOf, type Harness, HARNESSES } from "../harness/harness.ts";
import { harnessFromRuntime, isHarnessName } from "../harness/names.ts";
import { isEnvironmentOff } from "../session/switch.ts";
import { answerBorrower } from "./borrower.ts";
import { holdAfterCrash } from "./crash.ts";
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
  const stated = statedHarness(Deno.args);
  if (!isHarnessName(stated)) {
    console.error(unknownHarness(name, stated));
    // With 2 or more, a harness would block what the user is doing.
    Deno.exit(1);
  }
  ignoreStrayFailures();
  const output = await answer(name, hooks, HARNESSES[stated]);
  try {
    if (output) writeAll(Deno.stdout, [output].flat().map((line) => `${JSON.stringify(line)}\n`).join(""));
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

async function answer(name: HookName, hooks: HookSet, stated: Harness): Promise<object | undefined> {
  let harness = stated;
  const isOff = hooks.isBelay && isEnvironmentOff(Deno.env);
  try {
    const payload = await readPayload();
    harness = guestOf(stated, payload.value, Deno.env) ?? stated;
    const borrower = harness.borrowers?.find(({ isCaller }) => isCaller(payload.value));
    if (borrower && (isOff || !hooks.isBelay)) return borrower.encode(payload.value);
    if (borrower) return await answerBorrower(borrower, payload.value, harness, Deno.env);
    if (isOff) return undefined;
    if (harness !== stated && hooks.isBelay && harness.guest?.hasOwnHooks(Deno.env)) return undefined;
    return await respond(payload, hooks, harness, Deno.env)
      .catch((crash) => holdAfterCrash(crash, name, payload.value, harness, Deno.env));
  } catch (error) {
    return isOff ? undefined : blindAnswer(name, harness, error);
  }
}

/** A handler that was left behind at its deadline may still fail, and must not take the answer with it. */
function ignoreStrayFailures(): void {
  addEventListener("unhandledrejection", (event) => event.preventDefault());
}
