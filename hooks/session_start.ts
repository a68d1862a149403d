import { announceOpenWork, startFirstSnapshot } from "../lib/continuity/handlers.ts";
import { healDeclaredFeatures } from "../lib/flags/handlers.ts";
import { adoptJobs } from "../lib/jobs/handlers.ts";
import { resetCursors } from "../lib/lifecycle/compaction.ts";
import { openSession, reportSettings, watchWork } from "../lib/lifecycle/session.ts";
import { mentionBeingOff } from "../lib/lifecycle/switch.ts";
import { mentionMap } from "../lib/map/handlers.ts";
import { listRecentSessions } from "../lib/recall/handlers.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { announceFallback } from "../lib/subagents/handlers.ts";
import { describeWorktree, reportProvider } from "../lib/surroundings/handlers.ts";
import { guidePhase, pinChecks } from "../lib/workflow/handlers.ts";

export const hook = defineHook("session-start", [
  openSession,
  mentionBeingOff,
  reportSettings,
  resetCursors,
  pinChecks,
  watchWork,
  guidePhase,
  announceOpenWork,
  adoptJobs,
  describeWorktree,
  announceFallback,
  healDeclaredFeatures,
  reportProvider,
  mentionMap,
  listRecentSessions,
  startFirstSnapshot,
]);
