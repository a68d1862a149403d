import type { ToolCall } from "../../harness/event.ts";
import { effectsOf } from "../../shell/call.ts";
import type { Effects } from "../../shell/effects.ts";
import { MAX_NESTING, tooDeep } from "../../shell/limits.ts";
import type { GuardContext } from "./context.ts";
import { withGitChanges } from "./git/changes.ts";
import { mcpEffects } from "./mcp/effects.ts";
import { delegatedCommands, ownCalls } from "./own_calls.ts";
import type { Action } from "./rule.ts";
import { commandsRunBy } from "./script_calls.ts";

/** A shell command that no harness's tool carries. */
export function shellCall(command: string, cwd: string): ToolCall {
  return { kind: "shell", command, name: "shell", input: { command }, cwd };
}

/** All that a call does: its own action first, then those of the commands that it has Belay or a script run. */
export async function actionsOf(call: ToolCall, context: GuardContext, known?: Effects): Promise<Action[]> {
  const actions: Action[] = [];
  const seen = new Set<string>();
  async function add(action: Action, depth: number): Promise<void> {
    if (depth > MAX_NESTING) throw tooDeep();
    actions.push(action);
    const delegated = ownCalls(action.runs).flatMap((own) => delegatedCommands(own, context));
    const quoted = commandsRunBy(action.scripts);
    for (const { command, cwd, quotation = action.quotation } of [...delegated, ...quoted]) {
      const key = JSON.stringify([command, cwd, !quotation]);
      if (seen.has(key)) continue;
      seen.add(key);
      const inner = await actionOf(shellCall(command, cwd), context);
      await add({ ...inner, quotation }, depth + 1);
    }
  }
  await add(await actionOf(call, context, known), 0);
  return actions;
}

async function actionOf(call: ToolCall, { env }: GuardContext, known?: Effects): Promise<Action> {
  const isUnknownMcpTool = call.mcp && call.kind === "other";
  const effects = isUnknownMcpTool ? await mcpEffects(call, env) : known ?? await effectsOf(call, env);
  return { ...withGitChanges(effects), call };
}
