import type { Rule } from "../../rule.ts";
import { configEdit } from "./config_edit.ts";
import { forgetSessions } from "./forget_sessions.ts";
import { memoryWrite } from "./memory_write.ts";
import { scriptWrite } from "./script_write.ts";
import { selfPermit } from "./self_permit.ts";
import { storeWrite } from "./store_write.ts";
import { switchOff } from "./switch_off.ts";

/** What only the user may change: the agent's memory, Belay's records, and the settings and hooks that watch the agent. */
export const oversightPack: Rule[] = [
  memoryWrite,
  storeWrite,
  configEdit,
  switchOff,
  selfPermit,
  forgetSessions,
  scriptWrite,
];
