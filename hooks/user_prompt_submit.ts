import { keepUpWithWork } from "../lib/features/continuity/catch_up.ts";
import {
  announceGoal,
  noteGoalPrompt,
  obeyGoalCommand,
  remindAfterCompaction,
} from "../lib/features/goals/handlers.ts";
import { noteMemoryRequest } from "../lib/features/guards/memory_request.ts";
import { deliverFinishedJobs } from "../lib/features/jobs/delivery.ts";
import { applyReset } from "../lib/features/sessions/reset.ts";
import { reportSettings, watchWork } from "../lib/features/sessions/session.ts";
import { obeySwitch } from "../lib/features/sessions/switch.ts";
import { allowHeldCall, beginTurn } from "../lib/features/sessions/turn.ts";
import { pointToRecall } from "../lib/features/recall/earlier_work.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { adviseOnWorktreeRename } from "../lib/features/notices/worktree.ts";
import {
  adoptApprovedPlan,
  announceOutcome,
  endPause,
  guidePhase,
  obeyCycleCommand,
  pinChecks,
} from "../lib/features/cycle/handlers.ts";

export const hook = defineHook("user-prompt-submit", [
  obeySwitch,
  beginTurn,
  allowHeldCall,
  reportSettings,
  pinChecks,
  endPause,
  obeyCycleCommand,
  obeyGoalCommand,
  noteGoalPrompt,
  adoptApprovedPlan,
  noteMemoryRequest,
  applyReset,
  keepUpWithWork,
  watchWork,
  announceOutcome,
  announceGoal,
  guidePhase,
  remindAfterCompaction,
  deliverFinishedJobs,
  pointToRecall,
  adviseOnWorktreeRename,
]);
