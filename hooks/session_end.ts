import { pruneSessions } from "../lib/features/sessions/prune.ts";
import { closeSession } from "../lib/features/sessions/session.ts";
import { refreshRecall } from "../lib/features/recall/background.ts";
import { defineHook } from "../lib/runtime/hook.ts";

export const hook = defineHook("session-end", [closeSession, refreshRecall, pruneSessions]);
