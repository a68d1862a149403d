import { closeSession, pruneSessions } from "../lib/lifecycle/session.ts";
import { refreshRecall } from "../lib/recall/handlers.ts";
import { defineHook } from "../lib/runtime/hook.ts";

export const hook = defineHook("session-end", [closeSession, refreshRecall, pruneSessions]);
