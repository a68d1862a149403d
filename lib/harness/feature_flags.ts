import { join } from "@std/path/posix";
import type { Env } from "../base/env.ts";
import { configFolder, type HarnessName } from "./names.ts";

/** The table of a TOML file in which a harness keeps its feature flags. */
export const FLAG_TABLE = ["features"];

/** That file, for a harness that has such flags. */
export function flagFile(harness: HarnessName, env: Env): string | undefined {
  return harness === "codex" ? join(configFolder(harness, env), "config.toml") : undefined;
}
