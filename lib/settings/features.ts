import * as z from "zod/mini";
import { defineSection, tableOf } from "./section.ts";

const FEATURES = [
  "workflow",
  "goals",
  "guards",
  "subagents",
  "visual",
  "jobs",
  "checkpoints",
  "recall",
  "map",
  "worktree",
  "provider",
] as const;

export type Feature = typeof FEATURES[number];

/** These protect the user's work, so a repository that they cloned cannot switch them off. */
const PROTECTIVE: Feature[] = ["guards", "checkpoints"];

export const features = defineSection({
  schema: () => tableOf(FEATURES, z.boolean()),
  resolve(user, project, trust) {
    const isOn = (feature: Feature) => {
      const own = user?.[feature];
      if (own === false) return false;
      if (project?.[feature] !== false) return true;
      if (trust.projectMayWeaken || !PROTECTIVE.includes(feature)) return false;
      trust.ignore(`features.${feature}`);
      return true;
    };
    return Object.fromEntries(FEATURES.map((feature) => [feature, isOn(feature)])) as Record<Feature, boolean>;
  },
});
