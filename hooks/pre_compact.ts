import { checkpointBeforeCompaction } from "../lib/continuity/handlers.ts";
import { expectCompaction } from "../lib/lifecycle/compaction.ts";
import { defineHook } from "../lib/runtime/hook.ts";

export const hook = defineHook("pre-compact", [expectCompaction, checkpointBeforeCompaction]);
