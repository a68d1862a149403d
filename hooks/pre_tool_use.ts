import { checkpointBeforeChange } from "../lib/features/continuity/before_call.ts";
import { judgeNativeGoal, refuseBlockingQuestions } from "../lib/features/goals/native.ts";
import { judgeToolCall, reportRuleSettings } from "../lib/features/guards/hook.ts";
import { noteWrites } from "../lib/features/guards/note_writes.ts";
import { noteEdits } from "../lib/features/sessions/edits.ts";
import { passSession } from "../lib/features/sessions/pass_session.ts";
import { noteScheduledPrompt } from "../lib/features/sessions/scheduled_prompts.ts";
import { reportSettings } from "../lib/features/sessions/session.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { prepareSpawn } from "../lib/features/subagents/spawn.ts";
import { noteVisualEdits } from "../lib/features/subagents/visuals.ts";
import { keepChildrenFromMoving } from "../lib/features/cycle/children.ts";
import { followEdits } from "../lib/features/cycle/follow.ts";
import { pinChecks } from "../lib/features/cycle/pins.ts";
import { noteCheckStart } from "../lib/features/turn/own_run.ts";
import { holdFailingPush, holdHookBypass } from "../lib/features/turn/publishing.ts";
import { keepDueTurnStart } from "../lib/features/turn/start.ts";

export const hook = defineHook("pre-tool-use", [
  judgeToolCall,
  keepChildrenFromMoving,
  judgeNativeGoal,
  refuseBlockingQuestions,
  reportSettings,
  reportRuleSettings,
  pinChecks,
  holdFailingPush,
  holdHookBypass,
  prepareSpawn,
  passSession,
  noteScheduledPrompt,
  noteEdits,
  noteWrites,
  followEdits,
  noteVisualEdits,
  checkpointBeforeChange,
  keepDueTurnStart,
  noteCheckStart,
]);
