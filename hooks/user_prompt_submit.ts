import { keepUpWithWork } from "../lib/continuity/handlers.ts";
import { announceGoal, noteGoalPrompt, obeyGoalCommand, remindAfterCompaction } from "../lib/goals/handlers.ts";
import { noteMemoryRequest } from "../lib/guards/handlers.ts";
import { deliverFinishedJobs } from "../lib/jobs/handlers.ts";
import { applyReset, reportSettings, watchWork } from "../lib/lifecycle/session.ts";
import { obeySwitch } from "../lib/lifecycle/switch.ts";
import { allowHeldCall, beginTurn } from "../lib/lifecycle/turn.ts";
import { pointToRecall } from "../lib/recall/handlers.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { adviseOnWorktreeRename } from "../lib/surroundings/handlers.ts";
import {
  adoptApprovedPlan,
  announceOutcome,
  endPause,
  guidePhase,
  obeyCycleCommand,
  pinChecks,
} from "../lib/workflow/handlers.ts";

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
