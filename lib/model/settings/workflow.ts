import * as v from "valibot";
import { defineSection, positiveInteger } from "./section.ts";

/** Check names and their commands. The user's serve only a project that declares none. */
export const checks = defineSection({
  schema: () => v.record(v.string(), v.pipe(v.string(), v.trim(), v.nonEmpty("expected a command"))),
  resolve: (user, project): Record<string, string> => project ?? user ?? {},
});

export const workflow = defineSection({
  schema: () =>
    v.partial(v.strictObject({
      audit: v.boolean(),
      max_holds: positiveInteger(),
      ask_for_checks: v.boolean(),
      visual_gate: v.boolean(),
      check_timeout_seconds: positiveInteger(),
    })),
  resolve: (user, project) => ({
    audit: true,
    max_holds: 50,
    ask_for_checks: true,
    visual_gate: false,
    check_timeout_seconds: 1800,
    ...user,
    ...project,
  }),
});

export const goals = defineSection({
  schema: () => v.strictObject({ token_budget: v.optional(positiveInteger()) }),
  resolve: (user, project) => ({ ...user, ...project }),
});
