import { keepUpWithWork } from "../lib/features/continuity/catch_up.ts";
import { checkpointAtStop } from "../lib/features/continuity/turn_end.ts";
import { announceGoal } from "../lib/features/goals/announce.ts";
import { continueGoal } from "../lib/features/goals/stop.ts";
import { wakeForFinishedJobs } from "../lib/features/jobs/delivery.ts";
import { indexFirstTurn } from "../lib/features/recall/first_turn.ts";
import { applyReset } from "../lib/features/sessions/reset.ts";
import { watchWork } from "../lib/features/sessions/session.ts";
import { holdFor } from "../lib/runtime/hold.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { announceOutcome } from "../lib/features/cycle/announce.ts";
import { continueCycle } from "../lib/features/cycle/stop.ts";
import { checkTurn } from "../lib/features/turn/stop.ts";

export const hook = defineHook("stop", [
  applyReset,
  keepUpWithWork,
  watchWork,
  announceOutcome,
  announceGoal,
  holdFor([wakeForFinishedJobs], [continueGoal, continueCycle, checkTurn]),
  checkpointAtStop,
  indexFirstTurn,
]);
