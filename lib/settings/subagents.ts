import * as z from "zod/mini";
import { HARNESS_NAMES } from "../harness/names.ts";
import { defineSection, optionalKeys, tableOf } from "./section.ts";

export const ROLES = ["explorer", "reviewer", "worker"] as const;

export type Role = typeof ROLES[number];

/** One model for every harness, or one for each, as their models have different names. */
export type ModelChoice = z.output<ReturnType<typeof modelChoiceSchema>>;

export type Roles = z.output<ReturnType<typeof rolesSchema>>;

function modelChoiceSchema() {
  // These names are shown to the model, so a cloned project must not be able to put sentences in them.
  const name = z.string().check(z.regex(/^[\w.:/@[\]-]{1,80}$/, "expected the name of a model"));
  const expected = `expected the name of a model, or a table of them by ${HARNESS_NAMES.join(", ")}`;
  return z.union([name, tableOf(HARNESS_NAMES, name)], expected);
}

function rolesSchema() {
  return tableOf(ROLES, tableOf(["model", "fallback"], modelChoiceSchema()));
}

export const subagents = defineSection({
  schema: () => optionalKeys({ workers: z.array(z.string()) }),
  resolve: (user, project) => ({ workers: ["worker"], ...user, ...project }),
});

export const roles = defineSection<Roles, Roles>({
  schema: rolesSchema,
  resolve: (user, project) => Object.fromEntries(ROLES.map((role) => [role, { ...user?.[role], ...project?.[role] }])),
});
