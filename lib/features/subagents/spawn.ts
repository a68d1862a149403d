import * as z from "zod/mini";
import type { ToolCall, ToolResult } from "../../harness/event.ts";
import { HARNESS_TITLES } from "../../harness/names.ts";
import type { SessionState } from "../../session/state.ts";
import { ROLES } from "../../settings/subagents.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { inform, notify, rewrite, type Verdict } from "../../runtime/verdict.ts";
import { classifyFailure, spawnAttempts } from "./attempts.ts";
import { repairMentions } from "./mentions.ts";
import { modelsFor, roleOfSpawn } from "./roles.ts";
import { afterFailedSpawn, fallbackProtocol, unusableModel } from "./wording.ts";

const ANNOUNCED_FALLBACKS: SessionState<string> = {
  name: "subagents.announced-fallbacks",
  lasts: "context",
  schema: z.string,
};

type Spawn = Extract<ToolCall, { kind: "spawn" }>;

/** Tells the fallback protocol, once for each context: it is told again after a compaction. */
export const announceFallback: Handler<"session-start"> = {
  id: "announce-fallback",
  feature: "subagents",
  async run(_event, { harness, settings, session }) {
    const fallbacks = ROLES.flatMap((role) => {
      const { fallback } = modelsFor(role, harness.name, settings);
      return fallback ? [`${role}: ${fallback}`] : [];
    }).join(", ");
    if (fallbacks && await session.set(ANNOUNCED_FALLBACKS, fallbacks)) return inform(fallbackProtocol(fallbacks));
  },
};

/** Repairs the message's skill mentions, and fills in the role's model. */
export const prepareSpawn: Handler<"pre-tool-use"> = {
  id: "prepare-spawn",
  feature: "subagents",
  actors: "all",
  async run({ call }, context) {
    if (call.kind !== "spawn" || context.isRefused()) return;
    const message = call.message && repairMentions(call.message, context.harness.name, call.cwd, context.env);
    return [message !== call.message && rewrite({ message }), await chooseModel(call, context)];
  },
};

export const recordSpawn: Handler<"post-tool-use"> = {
  id: "record-spawn",
  feature: "subagents",
  actors: "all",
  async run({ call, result }, context) {
    if (call.kind !== "spawn") return;
    const { judgeEnd } = await import("./gate.ts");
    const release = result.endedChild ? await judgeEnd(result.endedChild, context) : [];
    return [...release, await recordOutcome(call, result, context)];
  },
};

async function chooseModel(spawn: Spawn, { harness, settings, session }: HookContext): Promise<Verdict | undefined> {
  const role = roleOfSpawn(spawn, settings);
  const { model, fallback } = role ? modelsFor(role, harness.name, settings) : {};
  if (!role || !(model || fallback)) return undefined;
  const wanted = spawn.takesModel && !spawn.model ? model : undefined;
  const { models } = harness.delegation;
  const filled = models ? models.find((name) => name.toLowerCase() === wanted?.toLowerCase()) : wanted;
  await spawnAttempts(session).append({ at: Date.now(), role, model: spawn.model ?? filled, outcome: "requested" });
  if (filled) return rewrite({ model: filled });
  if (!wanted || !models) return undefined;
  return notify(unusableModel(role, wanted, HARNESS_TITLES[harness.name], models), { once: `model:${role}` });
}

/** Records how a spawn went and, where its role has a fallback, says what may follow a failure. */
async function recordOutcome(
  spawn: Spawn,
  result: ToolResult,
  context: HookContext,
): Promise<Verdict | undefined> {
  const role = roleOfSpawn(spawn, context.settings);
  const { model, fallback } = role ? modelsFor(role, context.harness.name, context.settings) : {};
  if (!role || !(model || fallback)) return;
  const outcome = result.failed ? classifyFailure(result.text.slice(0, 2000)) : "accepted";
  await spawnAttempts(context.session).append({ at: Date.now(), role, model: spawn.model, outcome });
  if (!fallback || (outcome !== "unavailable" && outcome !== "forbidden")) return;
  const untried = spawn.takesModel && spawn.model !== fallback ? fallback : undefined;
  return inform(afterFailedSpawn(role, outcome, untried));
}
