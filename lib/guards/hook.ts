import { BelayError } from "../base/errors.ts";
import type { Event } from "../harness/event.ts";
import { isAllowed } from "../runtime/held_calls.ts";
import type { Handler, HookContext } from "../runtime/hook.ts";
import { notify, type Verdict } from "../runtime/verdict.ts";
import { actionsOf } from "./actions.ts";
import { activeRules } from "./catalogue.ts";
import { judge } from "./judge.ts";
import { clearanceMark } from "./marks.ts";
import type { Rule } from "./rule.ts";
import { sceneOf } from "./scene.ts";
import { skippedRule } from "./wording.ts";

/** A handler that judges every agent's tool calls by these rules alone. */
export function enforce(...rules: Rule[]): Handler<"pre-tool-use"> {
  return {
    id: rules.map(({ id }) => id).join(", "),
    actors: "all",
    failsClosed: () => rules.some(({ failsClosed }) => failsClosed),
    run: (event, context) => guardCall(event, context, rules),
  };
}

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

  // The CLI or the MCP guard will judge this call again. If it gets that far, the user has agreed.
  const holds = findings.filter(({ severity }) => severity === "halt-and-report");
  if (holds.length && (actions.length > 1 || call.mcp) && (harness.canAsk || isAllowed(session.record, call))) {
    await Promise.all(holds.map((hold) => session.markTurn(clearanceMark(hold))))
      .catch((error) => error instanceof BelayError ? failures.push(error.message) : Promise.reject(error));
  }
  return [...findings, ...failures.map((failure) => notify(skippedRule(failure), { once: failure }))];
}
