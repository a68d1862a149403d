import { keepUpWithWork } from "../lib/features/continuity/catch_up.ts";
import { announceGoal, recordAnswers, trackNativeGoal } from "../lib/features/goals/handlers.ts";
import { noteScheduledJob } from "../lib/features/guards/job_creators.ts";
import { noteJobsHeard } from "../lib/features/jobs/delivery.ts";
import { noteEdits } from "../lib/features/sessions/edits.ts";
import { applyReset } from "../lib/features/sessions/reset.ts";
import { watchWork } from "../lib/features/sessions/session.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { recordSpawn } from "../lib/features/subagents/spawn.ts";
import { trackVisuals } from "../lib/features/subagents/visuals.ts";
import { adoptApprovedPlan, announceOutcome, guidePhase, notePlanRead } from "../lib/features/cycle/handlers.ts";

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
