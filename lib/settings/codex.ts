import * as z from "zod/mini";
import { defineSection, optionalKeys } from "./section.ts";

const flagName = () => z.string().check(z.regex(/^[\w-]+$/, "expected the name of a feature flag"));

/** Feature flags to keep on. They change the user's own configuration, so only the user's file can list them. */
export const codex = defineSection({
  schema: () => optionalKeys({ features: z.array(flagName()) }),
  resolve(user, project, trust) {
    if (project?.features) trust.ignore("codex.features");
    return { features: user?.features ?? [] };
  },
});
