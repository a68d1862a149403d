import { defineHook } from "../lib/runtime/hook.ts";
import { demandEvidence } from "../lib/features/subagents/gate.ts";
import { recordVerdict } from "../lib/features/cycle/review.ts";

export const hook = defineHook("subagent-stop", [recordVerdict, demandEvidence]);
