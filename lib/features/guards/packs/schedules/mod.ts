import type { Rule } from "../../rule.ts";
import { jobOwnership } from "./job_ownership.ts";
import { scheduledOverride } from "./scheduled_override.ts";

/** Scheduled jobs and their prompts. */
export const schedulesPack: Rule[] = [
  jobOwnership,
  scheduledOverride,
];
