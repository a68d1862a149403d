import * as v from "valibot";
import { defineSection } from "./section.ts";

/** A project can hide more, but only the user can show one vendor's conversations to another. */
export const recall = defineSection({
  schema: () =>
    v.partial(v.strictObject({ cross_harness: v.boolean(), exclude: v.array(v.pipe(v.string(), v.nonEmpty())) })),
  resolve(user, project, trust) {
    const allowed = user?.cross_harness ?? false;
    if (project?.cross_harness && !allowed) trust.ignore("recall.cross_harness");
    return {
      cross_harness: allowed && project?.cross_harness !== false,
      exclude: [...user?.exclude ?? [], ...project?.exclude ?? []],
    };
  },
});
