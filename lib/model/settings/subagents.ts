import * as v from "valibot";
import { defineSection } from "./section.ts";

export const subagents = defineSection({
  schema: () => v.strictObject({ workers: v.optional(v.array(v.string())) }),
  resolve: (user, project) => ({ workers: ["worker"], ...user, ...project }),
});

export const roles = defineSection({
  schema: () =>
    v.record(
      v.picklist(["explorer", "reviewer", "worker"]),
      v.strictObject({ model: v.optional(v.string()), fallback: v.optional(v.string()) }),
    ),
  resolve: (user, project) => ({ ...user, ...project }),
});
