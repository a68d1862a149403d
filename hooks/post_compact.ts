import { noteCompaction } from "../lib/features/sessions/compaction.ts";
import { defineHook } from "../lib/runtime/hook.ts";

export const hook = defineHook("post-compact", [noteCompaction]);
