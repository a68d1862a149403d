import { defineHook } from "../lib/runtime/hook.ts";
import { briefSubagent } from "../lib/subagents/handlers.ts";
import { enlistReviewer } from "../lib/workflow/handlers.ts";

export const hook = defineHook("subagent-start", [enlistReviewer, briefSubagent]);
