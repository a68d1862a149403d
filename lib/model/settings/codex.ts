import * as v from "valibot";
import { defineSection } from "./section.ts";

/** Feature flags to keep on. They change the user's own configuration, so only the user's file can list them. */
export const codex = defineSection({
  schema: () =>
    v.strictObject({
      features: v.optional(v.array(v.pipe(v.string(), v.regex(/^[\w-]+$/, "expected the name of a feature flag")))),
    }),
  resolve(user, project, trust) {
    if (project?.features) trust.ignore("codex.features");
    return { features: user?.features ?? [] };
  },
});
