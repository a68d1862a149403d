import * as v from "valibot";
import { defineSection } from "./section.ts";

export const recall = defineSection({
  schema: () => v.partial(v.strictObject({ cross_harness: v.boolean(), exclude: v.array(v.string()) })),
  resolve: (user) => ({ cross_harness: user?.cross_harness ?? false, exclude: user?.exclude ?? [] }),
});
