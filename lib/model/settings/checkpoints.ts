import * as v from "valibot";
import { defineSection, positiveInteger } from "./section.ts";

export const checkpoints = defineSection({
  schema: () =>
    v.partial(v.strictObject({
      max_age_days: positiveInteger(),
      max_store_mb: positiveInteger(),
      max_file_mb: positiveInteger(),
    })),
  resolve: (user) => ({ max_age_days: 14, max_store_mb: 1024, max_file_mb: 20, ...user }),
});
