import * as v from "valibot";
import { defineSection } from "./section.ts";

export const guards = defineSection({
  schema: () => v.strictObject({ project_may_weaken: v.optional(v.boolean()) }),
  resolve: (user) => ({ ...user }),
});

export const rules = defineSection({
  schema: () => v.array(v.strictObject({})),
  resolve: (user, project) => [...user ?? [], ...project ?? []],
});
