import type { HookName } from "../lib/harness/event.ts";
import type { Hook } from "../lib/runtime/hook.ts";
import { serve } from "../lib/runtime/run.ts";

const HOOKS: { [Name in HookName]: () => Promise<{ hook: Hook<Name> }> } = {
  "session-start": () => import("./session_start.ts"),
  "user-prompt-submit": () => import("./user_prompt_submit.ts"),
  "pre-tool-use": () => import("./pre_tool_use.ts"),
  "post-tool-use": () => import("./post_tool_use.ts"),
  "subagent-start": () => import("./subagent_start.ts"),
  "subagent-stop": () => import("./subagent_stop.ts"),
  "stop": () => import("./stop.ts"),
  "pre-compact": () => import("./pre_compact.ts"),
  "post-compact": () => import("./post_compact.ts"),
  "session-end": () => import("./session_end.ts"),
};

export async function loadHook(name: HookName): Promise<Hook> {
  return (await HOOKS[name]()).hook as Hook;
}

/** Serves one of Belay's hooks. Another's code is loaded only if the payload implies that event too. */
export function serveHook(name: HookName): Promise<never> {
  return serve(name, { load: loadHook, isBelay: true });
}
