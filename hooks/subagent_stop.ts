import { defineHook } from "../lib/runtime/hook.ts";
import { demandEvidence } from "../lib/subagents/handlers.ts";
import { recordVerdict } from "../lib/workflow/handlers.ts";

export const hook = defineHook("subagent-stop", [recordVerdict, demandEvidence]);
