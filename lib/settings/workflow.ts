import * as z from "zod/mini";
import { salvage } from "./salvage.ts";
import { defineSection, optionalKeys, positiveInteger } from "./section.ts";

const commandSchema = () => z.string("expected a command").check(z.trim(), z.minLength(1, "expected a command"));

/** Check names and their commands. The user's serve only a project that declares none. */
export const checks = defineSection({
  read: (value) => salvage(z.record(z.string(), commandSchema()), value),
  resolve: (user, project): Record<string, string> => project ?? user ?? {},
});

const workflowSchema = () =>
  optionalKeys({
    audit: z.boolean(),
    max_holds: positiveInteger(),
    ask_for_checks: z.boolean(),
    visual_gate: z.boolean(),
    check_timeout_seconds: positiveInteger(),
  });

export const workflow = defineSection({
  read: (value) => salvage(workflowSchema(), value),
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
  read: (value) => salvage(optionalKeys({ token_budget: positiveInteger() }), value),
  resolve: (user, project) => ({ ...user, ...project }),
});
