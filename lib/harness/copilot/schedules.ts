import type { Scheduler } from "../parts/scheduler.ts";

/** Each session numbers its own schedules, and can reach no other's. */
export const scheduler: Scheduler = {
  holdsUnrecordedJobs: true,
  clearsThroughAgent: true,
  asksForNoOwner: () => false,
  recordOf: () => ({ path: "the session's own schedules", exists: false }),
};
