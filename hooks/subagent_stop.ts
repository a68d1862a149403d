import { defineHook } from "../lib/runtime/hook.ts";
import { demandEvidence } from "../lib/features/subagents/gate.ts";
import { recordChangeVerdict } from "../lib/features/cycle/change_review.ts";
import { recordVerdict } from "../lib/features/cycle/review.ts";

export const hook = defineHook("subagent-stop", [recordVerdict, recordChangeVerdict, demandEvidence]);
