import * as v from "valibot";
import { HARNESS_NAMES, type HarnessName } from "../../harness/names.ts";
import { defineSection } from "./section.ts";

export const ROLES = ["explorer", "reviewer", "worker"] as const;

export type Role = typeof ROLES[number];

/** One model for every harness, or one for each, as their models have different names. */
export type ModelChoice = string | Partial<Record<HarnessName, string>>;

export type Roles = Partial<Record<Role, { model?: ModelChoice; fallback?: ModelChoice }>>;

export const subagents = defineSection({
  schema: () => v.strictObject({ workers: v.optional(v.array(v.string())) }),
  resolve: (user, project) => ({ workers: ["worker"], ...user, ...project }),
});

export const roles = defineSection<Roles, Roles>({
  schema() {
    // These names are shown to the model, so a cloned project must not be able to put sentences in them.
    const name = v.pipe(v.string(), v.regex(/^[\w.:/@[\]-]{1,80}$/, "expected the name of a model"));
    const choice = v.optional(v.union(
      [name, v.record(v.picklist(HARNESS_NAMES), name)],
      `expected the name of a model, or a table of them by ${HARNESS_NAMES.join(", ")}`,
    ));
    return v.record(v.picklist(ROLES), v.strictObject({ model: choice, fallback: choice }));
  },
  resolve: (user, project) => Object.fromEntries(ROLES.map((role) => [role, { ...user?.[role], ...project?.[role] }])),
});
