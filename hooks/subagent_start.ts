import { defineHook } from "../lib/runtime/hook.ts";
import { briefSubagent } from "../lib/features/subagents/gate.ts";
import { enlistChangeReviewer } from "../lib/features/cycle/change_review.ts";
import { enlistReviewer } from "../lib/features/cycle/review.ts";

export const hook = defineHook("subagent-start", [enlistReviewer, enlistChangeReviewer, briefSubagent]);
