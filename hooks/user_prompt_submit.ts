import { keepUpWithWork } from "../lib/continuity/handlers.ts";
import { noteMemoryRequest } from "../lib/guards/handlers.ts";
import { deliverFinishedJobs } from "../lib/jobs/handlers.ts";
import { reportSettings, watchWork } from "../lib/lifecycle/session.ts";
import { obeySwitch } from "../lib/lifecycle/switch.ts";
import { allowHeldCall, beginTurn } from "../lib/lifecycle/turn.ts";
import { pointToRecall } from "../lib/recall/handlers.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { adviseOnWorktreeRename } from "../lib/surroundings/handlers.ts";

export const hook = defineHook("user-prompt-submit", [
  obeySwitch,
  beginTurn,
  allowHeldCall,
  reportSettings,
  noteMemoryRequest,
  keepUpWithWork,
  watchWork,
  deliverFinishedJobs,
  pointToRecall,
  adviseOnWorktreeRename,
]);
