import type { ToolCall } from "../harness/event.ts";
import { belayCalls } from "../shell/belay_calls.ts";
import type { Effects } from "../shell/effects.ts";
import { sketchEffects } from "../shell/sketch.ts";
import type { HookContext } from "./hook.ts";

/** Several handlers ask about the same call. */
const answers = new WeakMap<ToolCall, Promise<Effects>>();

/** For handlers that see every call: exact where it changes a file or runs Belay, and else perhaps only a sketch. */
export function roughEffects(call: ToolCall, { effects, env }: HookContext): Promise<Effects> {
  const known = answers.get(call);
  if (known) return known;
  const sketch = call.kind === "shell" && !call.dialect && /[*?$~[]|\bif /.test(call.command) &&
    sketchEffects(call.command, call.cwd);
  const answer = sketch && !belayCalls(sketch, env).length ? Promise.resolve(sketch) : effects();
  answers.set(call, answer);
  return answer;
}
