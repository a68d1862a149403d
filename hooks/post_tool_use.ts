import { keepUpWithWork } from "../lib/features/continuity/catch_up.ts";
import { announceGoal } from "../lib/features/goals/announce.ts";
import { recordAnswers } from "../lib/features/goals/ledger.ts";
import { trackNativeGoal } from "../lib/features/goals/native.ts";
import { noteScheduledJob } from "../lib/features/guards/job_creators.ts";
import { noteJobsHeard } from "../lib/features/jobs/delivery.ts";
import { noteEdits } from "../lib/features/sessions/edits.ts";
import { applyReset } from "../lib/features/sessions/reset.ts";
import { watchWork } from "../lib/features/sessions/session.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { recordSpawn } from "../lib/features/subagents/spawn.ts";
import { trackVisuals } from "../lib/features/subagents/visuals.ts";
import { announceOutcome, guidePhase } from "../lib/features/cycle/announce.ts";
import { adoptApprovedPlan } from "../lib/features/cycle/approved_plan.ts";
import { noteChangeRead } from "../lib/features/cycle/change_review.ts";
import { notePlanRead } from "../lib/features/cycle/review.ts";
import { mentionCheck } from "../lib/features/turn/first_edit.ts";
import { noteCheckEnd } from "../lib/features/turn/own_run.ts";
import { noteHookRefusal } from "../lib/features/turn/publishing.ts";
import { moveTurnStart } from "../lib/features/turn/start.ts";

export const hook = defineHook("post-tool-use", [
  noteEdits,
  notePlanRead,
  noteChangeRead,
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
  mentionCheck,
  noteCheckEnd,
  moveTurnStart,
  noteHookRefusal,
]);
