import type { Handler } from "../../runtime/hook.ts";

const loadSpawn = () => import("./spawn.ts");
const loadGate = () => import("./gate.ts");

export const announceFallback: Handler<"session-start"> = {
  id: "announce-fallback",
  feature: "subagents",
  run(_event, context) {
    if (!Object.values(context.settings.roles).some(({ fallback }) => fallback)) return;
    return loadSpawn().then(({ announce }) => announce(context));
  },
};

export const prepareSpawn: Handler<"pre-tool-use"> = {
  id: "prepare-spawn",
  feature: "subagents",
  actors: "all",
  run({ call }, context) {
    if (call.kind === "spawn" && !context.isRefused()) return loadSpawn().then(({ prepare }) => prepare(call, context));
  },
};

export const recordSpawn: Handler<"post-tool-use"> = {
  id: "record-spawn",
  feature: "subagents",
  actors: "all",
  run({ call, result }, context) {
    if (call.kind === "spawn") return loadSpawn().then(({ afterSpawn }) => afterSpawn(call, result, context));
  },
};

export const briefSubagent: Handler<"subagent-start"> = {
  id: "brief-subagent",
  feature: "subagents",
  actors: "child",
  run({ actor }, context) {
    if (actor.role === "child") return loadGate().then(({ brief }) => brief(actor, context));
  },
};

export const demandEvidence: Handler<"subagent-stop"> = {
  id: "demand-evidence",
  feature: "subagents",
  actors: "child",
  run(event, context) {
    const { actor } = event;
    if (actor.role === "child") return loadGate().then(({ judgeStop }) => judgeStop(actor, event, context));
  },
};
