import { keepUpWithWork } from "../lib/features/continuity/catch_up.ts";
import { announceGoal } from "../lib/features/goals/announce.ts";
import { obeyGoalCommand } from "../lib/features/goals/chat.ts";
import { noteGoalPrompt } from "../lib/features/goals/native.ts";
import { remindAfterCompaction } from "../lib/features/goals/reminder.ts";
import { noteMemoryRequest } from "../lib/features/guards/memory_request.ts";
import { deliverFinishedJobs } from "../lib/features/jobs/delivery.ts";
import { applyReset } from "../lib/features/sessions/reset.ts";
import { reportSettings, watchWork } from "../lib/features/sessions/session.ts";
import { obeySwitch } from "../lib/features/sessions/switch.ts";
import { allowHeldCall, beginTurn } from "../lib/features/sessions/turn.ts";
import { pointToRecall } from "../lib/features/recall/earlier_work.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { adviseOnWorktreeRename } from "../lib/features/notices/worktree.ts";
import { announceOutcome, guidePhase } from "../lib/features/cycle/announce.ts";
import { adoptApprovedPlan } from "../lib/features/cycle/approved_plan.ts";
import { obeyCycleCommand } from "../lib/features/cycle/chat.ts";
import { endPause } from "../lib/features/cycle/pause.ts";
import { pinChecks } from "../lib/features/cycle/pins.ts";
import { keepPrompt } from "../lib/features/cycle/prompts.ts";
import { keepTurnStart } from "../lib/features/turn/start.ts";

export const hook = defineHook("user-prompt-submit", [
  obeySwitch,
  beginTurn,
  keepPrompt,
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
  keepTurnStart,
]);
