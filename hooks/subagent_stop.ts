import { defineHook } from "../lib/runtime/hook.ts";
import { demandEvidence } from "../lib/subagents/handlers.ts";

export const hook = defineHook("subagent-stop", [demandEvidence]);
