import { announceOpenWork } from "../lib/features/continuity/announce.ts";
import { startFirstSnapshot } from "../lib/features/continuity/take.ts";
import { healDeclaredFeatures } from "../lib/features/notices/flags/handlers.ts";
import { adoptJobs } from "../lib/features/jobs/delivery.ts";
import { noteCompaction } from "../lib/features/sessions/compaction.ts";
import { followMovedProject } from "../lib/features/sessions/moved.ts";
import { reportRuleSettings } from "../lib/features/guards/hook.ts";
import { openSession, reportSettings, watchWork } from "../lib/features/sessions/session.ts";
import { mentionBeingOff } from "../lib/features/sessions/switch.ts";
import { mentionMap } from "../lib/features/map/mention.ts";
import { listRecentSessions } from "../lib/features/recall/recent.ts";
import { defineHook } from "../lib/runtime/hook.ts";
import { announceFallback } from "../lib/features/subagents/spawn.ts";
import { reportProvider } from "../lib/features/notices/provider.ts";
import { describeWorktree } from "../lib/features/notices/worktree.ts";
import { guidePhase } from "../lib/features/cycle/announce.ts";
import { pinChecks } from "../lib/features/cycle/pins.ts";

export const hook = defineHook("session-start", [
  followMovedProject,
  openSession,
  mentionBeingOff,
  reportSettings,
  reportRuleSettings,
  noteCompaction,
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
