import { BelayError } from "../base/errors.ts";
import type { Event } from "../harness/event.ts";
import { isAllowed } from "../runtime/held_calls.ts";
import type { HookContext } from "../runtime/hook.ts";
import { notify, type Verdict } from "../runtime/verdict.ts";
import { actionsOf } from "./actions.ts";
import { activeRules } from "./catalogue.ts";
import { judge } from "./judge.ts";
import { clearanceMark } from "./marks.ts";
import type { Rule } from "./rule.ts";
import { sceneOf } from "./scene.ts";
import { skippedRule } from "./wording.ts";

/** Judges a hook's tool call by the given rules, by default those that the settings make active. */
export async function guardCall(
  event: Event<"pre-tool-use">,
  context: HookContext,
  rules?: Rule[],
): Promise<Verdict[]> {
  const { call, cwd, actor } = event;
  const { env, settings, session, harness } = context;
  const scene = sceneOf({ cwd, actor, env, settings, session, harness: harness.name, belay: () => context.belay });
  const actions = await actionsOf(call, scene, await context.effects());
  const { findings, failures } = await judge(actions, rules ?? await activeRules(settings), scene);

  // Belay's CLI, or the MCP guard, will judge this call again, and cannot ask anyone. If it gets that far, the user agreed.
  const holds = findings.filter(({ severity }) => severity === "halt-and-report");
  if (holds.length && (actions.length > 1 || call.mcp) && (harness.canAsk || isAllowed(session.record, call))) {
    await Promise.all(holds.map((hold) => session.markTurn(clearanceMark(hold))))
      .catch((error) => error instanceof BelayError ? failures.push(error.message) : Promise.reject(error));
  }
  return [...findings, ...failures.map((failure) => notify(skippedRule(failure), { once: failure }))];
}
