import { keepUpWithWork } from "../lib/continuity/handlers.ts";
import { watchWork } from "../lib/lifecycle/session.ts";
import { defineHook } from "../lib/runtime/hook.ts";

export const hook = defineHook("stop", [keepUpWithWork, watchWork]);
