import * as z from "zod/mini";
import { defineSection, optionalKeys } from "./section.ts";

function recallSchema() {
  const folder = z.string().check(z.minLength(1, "expected a folder or a glob"));
  return optionalKeys({ cross_harness: z.boolean(), exclude: z.array(folder) });
}

/** A project can hide more, but only the user can show one vendor's conversations to another. */
export const recall = defineSection({
  schema: recallSchema,
  resolve(user, project, trust) {
    const allowed = user?.cross_harness ?? false;
    if (project?.cross_harness && !allowed) trust.ignore("recall.cross_harness");
    return {
      cross_harness: allowed && project?.cross_harness !== false,
      exclude: [...user?.exclude ?? [], ...project?.exclude ?? []],
    };
  },
});
