import * as z from "zod/mini";
import { type CustomRule, LEVELS, readRules, ruleSchema } from "./rule.ts";
import { defineCustomSection, defineSection, oneOf, optionalKeys } from "./section.ts";

const guardsSchema = () =>
  optionalKeys({
    project_may_weaken: z.boolean(),
    protect_auto_memory: z.boolean(),
    severity: z.record(z.string(), oneOf(LEVELS)),
  });

export const guards = defineSection({
  schema: guardsSchema,
  resolve(user, project, trust) {
    const mayApply = (key: string, weakens: boolean) => {
      if (weakens && !trust.projectMayWeaken) trust.ignore(`guards.${key}`);
      return !weakens || trust.projectMayWeaken;
    };
    if (project?.project_may_weaken) mayApply("project_may_weaken", true);
    const own = user?.protect_auto_memory ?? false;
    const wanted = project?.protect_auto_memory ?? own;
    return {
      project_may_weaken: trust.projectMayWeaken,
      protect_auto_memory: mayApply("protect_auto_memory", own && !wanted) ? wanted : own,
      /** What each file asks for, by rule. The guards weigh the two, as each rule knows its own default. */
      severity: { user: user?.severity ?? {}, project: project?.severity ?? {} },
    };
  },
});

export const rules = defineCustomSection({
  schema: () => z.array(ruleSchema()),
  read: readRules,
  resolve(user = [], project = [], trust): (CustomRule & { source: "user" | "project" })[] {
    // A project's rule stands beside the user's of the same id, unless it may weaken and so replace it.
    const isReplaced = (rule: CustomRule) => trust.projectMayWeaken && project.some(({ id }) => id === rule.id);
    return [
      ...user.filter((rule) => !isReplaced(rule)).map((rule) => ({ ...rule, source: "user" as const })),
      ...project.map((rule) => ({ ...rule, source: "project" as const })),
    ];
  },
});
