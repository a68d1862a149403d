import { keepUpWithWork } from "../lib/continuity/handlers.ts";
import { announceGoal, continueGoal } from "../lib/goals/handlers.ts";
import { wakeForFinishedJobs } from "../lib/jobs/handlers.ts";
import { applyReset, watchWork } from "../lib/lifecycle/session.ts";
import { holdFor } from "../lib/runtime/hold.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { announceOutcome, askForChecksOnce, continueCycle } from "../lib/workflow/handlers.ts";

export const hook = defineHook("stop", [
  applyReset,
  keepUpWithWork,
  watchWork,
  announceOutcome,
  announceGoal,
  holdFor([wakeForFinishedJobs], [continueGoal, continueCycle, askForChecksOnce]),
]);
