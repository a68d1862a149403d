import { checkpointBeforeCompaction } from "../lib/features/continuity/take.ts";
import { expectCompaction } from "../lib/features/sessions/compaction.ts";
import { defineHook } from "../lib/runtime/hook.ts";

export const hook = defineHook("pre-compact", [expectCompaction, checkpointBeforeCompaction]);
