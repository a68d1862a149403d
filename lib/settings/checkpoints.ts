import { salvage } from "./salvage.ts";
import { defineSection, positiveInteger, tableOf } from "./section.ts";

const LIMITS = ["max_age_days", "max_store_mb", "max_file_mb"] as const;

export const checkpoints = defineSection({
  read: (value) => salvage(tableOf(LIMITS, positiveInteger()), value),
  resolve(user, project, trust) {
    for (const key of Object.keys(project ?? {})) trust.ignore(`checkpoints.${key}`);
    return { max_age_days: 14, max_store_mb: 1024, max_file_mb: 20, ...user };
  },
});
