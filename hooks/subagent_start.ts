import { defineHook } from "../lib/runtime/hook.ts";
import { briefSubagent } from "../lib/subagents/handlers.ts";

export const hook = defineHook("subagent-start", [briefSubagent]);
