import { BelayError } from "../../base/errors.ts";
import type { Event, ToolCall } from "../../harness/event.ts";
import { isAllowed } from "../../runtime/held_calls.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { notify, type Verdict } from "../../runtime/verdict.ts";
import { actionsOf } from "./actions.ts";
import { activeRules } from "./catalogue.ts";
import { judge, verdictOf } from "./judge.ts";
import { markCleared } from "./marks.ts";
import type { Rule } from "./rule.ts";
import { guardContextOf } from "./context.ts";
import { holdUnjudged, isDestructive } from "./unjudged.ts";
import { RAN_UNJUDGED, skippedRule } from "./wording.ts";

/** A handler that judges every agent's tool calls by these rules alone. */
export function enforce(...rules: Rule[]): Handler<"pre-tool-use"> {
  return {
    id: rules.map(({ id }) => id).join(", "),
    actors: "all",
    failsClosed: () => rules.some(({ failsClosed }) => failsClosed),
    whenFailed: (context, { call }, cause) => answerUnjudged(call, cause, context),
    run: (event, context) => guardCall(event, context, rules),
  };
}

/** For guards that crashed or were late: a call that may destroy something is held, and of any other the user is told. */
export async function answerUnjudged(call: ToolCall, cause: string, context: HookContext): Promise<Verdict> {
  const effects = await context.effects().catch(() => undefined);
  const mayDestroy = !effects || isDestructive(call, effects, context.session.root());
  return mayDestroy ? holdUnjudged(cause) : notify(RAN_UNJUDGED);
}

/** Judges a hook's tool call by the given rules, by default those that the settings make active. */
export async function guardCall(
  event: Event<"pre-tool-use">,
  context: HookContext,
  rules?: Rule[],
): Promise<Verdict[]> {
  const { call, cwd, actor } = event;
  const { env, settings, session, harness } = context;
  const guardContext = guardContextOf({
    cwd,
    actor,
    env,
    settings,
    session,
    harness: harness.name,
    belay: () => context.belay,
  });
  const actions = await actionsOf(call, guardContext, await context.effects());
  const applying = rules ?? await activeRules(settings);
  const { findings, failures } = await judge(actions, applying, guardContext);

  // The CLI or the MCP guard will judge these again. If the call gets that far, the user has agreed to it.
  const judgedAgain = call.mcp ? actions : actions.slice(1);
  if (verdictOf(findings) === "halt-and-report" && (harness.canAsk || isAllowed(session.record, call))) {
    try {
      for (const action of judgedAgain) {
        for (const held of (await judge([action], applying, guardContext)).findings) {
          await markCleared(session, held);
        }
      }
    } catch (error) {
      if (!(error instanceof BelayError)) throw error;
      failures.push(error.message);
    }
  }
  return [...findings, ...failures.map((failure) => notify(skippedRule(failure)))];
}
