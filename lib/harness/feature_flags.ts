/** The feature flags that Belay can keep on. One harness has them, and a section of `belay.toml` bears its name. */
import type { Env } from "../base/env.ts";
import { codex } from "./codex/mod.ts";
import { HARNESSES } from "./harness.ts";
import type { HarnessName } from "./names.ts";

export const HARNESS_WITH_FLAGS = codex.name;

/** Those that the installer offers to keep on. */
export const OFFERED_FLAGS = ["goals", "multi_agent", "default_mode_request_user_input"];

/** The table of a TOML file in which a harness keeps its feature flags. */
export const FLAG_TABLE = ["features"];

/** That file, for a harness that has such flags. */
export function flagFile(harness: HarnessName, env: Env): string | undefined {
  return HARNESSES[harness].flagFile?.(env);
}
