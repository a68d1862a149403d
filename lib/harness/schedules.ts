import { scheduler as overMcp } from "./codex/schedules.ts";
import { HARNESSES } from "./harness.ts";
import type { HarnessName } from "./names.ts";
import type { Scheduler } from "./parts/scheduler.ts";

/** Only Codex offers its scheduler over MCP, so that is the one wherever the harness is unknown or has none. */
export function schedulerOf(harness: HarnessName | undefined): Scheduler {
  return (harness && HARNESSES[harness].scheduler) ?? overMcp;
}
