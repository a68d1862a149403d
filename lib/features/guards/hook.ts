/** The guards in a hook. */
import { BelayError } from "../../base/errors.ts";
import type { Event, ToolCall } from "../../harness/event.ts";
import { isAllowed } from "../../runtime/held_calls.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { settingsNotices } from "../../runtime/settings_notices.ts";
import { notify, type Verdict } from "../../runtime/verdict.ts";
import type { Settings } from "../../settings/load.ts";
import type { Session } from "../../session/session.ts";
import { actionsOf } from "./actions.ts";
import { activeRules, catalogueOf } from "./catalogue.ts";
import { type GuardContext, guardContextOf } from "./context.ts";
import { judge, verdictOf } from "./judge.ts";
import { markCleared } from "./marks.ts";
import type { Action, Rule } from "./rule.ts";
import { holdUnjudged, isDestructive } from "../../runtime/unjudged.ts";
import { RAN_UNJUDGED, skippedRule } from "./wording.ts";

/** The part of a hook's context that the guards use, which is all that a test of fixtures has to supply. */
export type GuardedHook = Pick<HookContext, "env" | "settings" | "session" | "belay" | "effects"> & {
  harness: Pick<HookContext["harness"], "name" | "canAsk">;
};

type GuardedEvent = Pick<Event<"pre-tool-use">, "call" | "cwd" | "actor">;

export interface GuardHandler extends Handler<"pre-tool-use"> {
  run(event: GuardedEvent, hook: GuardedHook): Promise<Verdict[]>;
}

/** Judges every agent's tool calls by the rules that the settings make active. */
export const judgeToolCall: GuardHandler = {
  ...guardHandler("guards", activeRules),
  feature: "guards",
  failsClosed: ({ call }) => call.kind === "schedule" && call.verb !== "view",
};

/** A handler that judges every agent's tool calls by these rules alone. */
export function enforce(...rules: Rule[]): GuardHandler {
  return {
    ...guardHandler(rules.map(({ id }) => id).join(", "), () => rules),
    failsClosed: () => rules.some(({ failsClosed }) => failsClosed),
  };
}

/** Tells the user, once, what in the settings could not be applied to a built-in rule. */
export const reportRuleSettings: Handler = {
  id: "report-rule-settings",
  run: (_event, { settings }) => settingsNotices(catalogueOf(settings)),
};

function guardHandler(id: string, rulesOf: (settings: Settings) => Rule[]): GuardHandler {
  return {
    id,
    actors: "all",
    whenFailed: (hook, { call }, cause) => answerUnjudged(call, cause, hook),
    run: (event, hook) => guardCall(event, hook, rulesOf(hook.settings)),
  };
}

async function guardCall({ call, cwd, actor }: GuardedEvent, hook: GuardedHook, rules: Rule[]): Promise<Verdict[]> {
  const { env, settings, session, harness } = hook;
  const belay = () => hook.belay;
  const context = guardContextOf({ cwd, actor, env, settings, session, harness: harness.name, belay });
  const actions = await actionsOf(call, context, await hook.effects());
  const { findings, failures } = await judge(actions, rules, context);

  const isHeld = verdictOf(findings) === "halt-and-report";
  if (isHeld && (harness.canAsk || isAllowed(session.record, call))) {
    try {
      await clearHolds(call.mcp ? actions : actions.slice(1), rules, context, session);
    } catch (error) {
      if (!(error instanceof BelayError)) throw error;
      failures.push(error.message);
    }
  }
  return [...findings, ...failures.map((failure) => notify(skippedRule(failure)))];
}

/** The CLI or the MCP guard will judge these actions again. If the call gets that far, the user has agreed to it. */
async function clearHolds(actions: Action[], rules: Rule[], context: GuardContext, session: Session): Promise<void> {
  for (const action of actions) {
    const { findings } = await judge([action], rules, context);
    for (const held of findings) await markCleared(session, held);
  }
}

/** For guards that crashed or were late: a call that may destroy something is held, and of any other the user is told. */
async function answerUnjudged(call: ToolCall, cause: string, hook: GuardedHook): Promise<Verdict> {
  const effects = await hook.effects().catch(() => undefined);
  const mayDestroy = !effects || isDestructive(call, effects, hook.session.root());
  return mayDestroy ? holdUnjudged(cause) : notify(RAN_UNJUDGED);
}
