import { keepUpWithWork } from "../lib/features/continuity/catch_up.ts";
import { announceGoal, continueGoal } from "../lib/features/goals/handlers.ts";
import { wakeForFinishedJobs } from "../lib/features/jobs/delivery.ts";
import { applyReset } from "../lib/features/sessions/reset.ts";
import { watchWork } from "../lib/features/sessions/session.ts";
import { holdFor } from "../lib/runtime/hold.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { announceOutcome, askForChecksOnce, continueCycle } from "../lib/features/cycle/handlers.ts";

export const hook = defineHook("stop", [
  applyReset,
  keepUpWithWork,
  watchWork,
  announceOutcome,
  announceGoal,
  holdFor([wakeForFinishedJobs], [continueGoal, continueCycle, askForChecksOnce]),
]);
