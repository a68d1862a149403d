import { checkpointBeforeChange } from "../lib/continuity/handlers.ts";
import { judgeNativeGoal, refuseBlockingQuestions } from "../lib/goals/handlers.ts";
import { judgeToolCall } from "../lib/guards/handlers.ts";
import { noteEdits, noteScheduledPrompt, passSession } from "../lib/lifecycle/calls.ts";
import { reportSettings } from "../lib/lifecycle/session.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { prepareSpawn } from "../lib/subagents/handlers.ts";
import { noteVisualEdits } from "../lib/visual/handlers.ts";
import { followEdits, keepChildrenFromMoving, pinChecks } from "../lib/workflow/handlers.ts";

export const hook = defineHook("pre-tool-use", [
  judgeToolCall,
  keepChildrenFromMoving,
  judgeNativeGoal,
  refuseBlockingQuestions,
  reportSettings,
  pinChecks,
  prepareSpawn,
  passSession,
  noteScheduledPrompt,
  noteEdits,
  followEdits,
  noteVisualEdits,
  checkpointBeforeChange,
]);
