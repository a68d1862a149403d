import { keepUpWithWork } from "../lib/continuity/handlers.ts";
import { noteScheduledJob } from "../lib/guards/handlers.ts";
import { noteEdits } from "../lib/lifecycle/calls.ts";
import { watchWork } from "../lib/lifecycle/session.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { recordSpawn } from "../lib/subagents/handlers.ts";
import { trackVisuals } from "../lib/visual/handlers.ts";

export const hook = defineHook("post-tool-use", [
  noteEdits,
  trackVisuals,
  noteScheduledJob,
  recordSpawn,
  keepUpWithWork,
  watchWork,
]);
