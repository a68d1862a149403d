import { keepUpWithWork } from "../lib/continuity/handlers.ts";
import { announceGoal, recordAnswers, trackNativeGoal } from "../lib/goals/handlers.ts";
import { noteScheduledJob } from "../lib/guards/handlers.ts";
import { noteJobsHeard } from "../lib/jobs/handlers.ts";
import { noteEdits } from "../lib/lifecycle/calls.ts";
import { applyReset, watchWork } from "../lib/lifecycle/session.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { recordSpawn } from "../lib/subagents/handlers.ts";
import { trackVisuals } from "../lib/visual/handlers.ts";
import { adoptApprovedPlan, announceOutcome, guidePhase, notePlanRead } from "../lib/workflow/handlers.ts";

export const hook = defineHook("post-tool-use", [
  noteEdits,
  notePlanRead,
  adoptApprovedPlan,
  recordAnswers,
  trackNativeGoal,
  trackVisuals,
  noteScheduledJob,
  noteJobsHeard,
  recordSpawn,
  applyReset,
  keepUpWithWork,
  watchWork,
  announceOutcome,
  announceGoal,
  guidePhase,
]);
