import * as v from "valibot";
import { defineSection } from "./section.ts";
import { type CustomRule, customRuleSchema, type Level, LEVELS } from "./rule.ts";

/** The built-in rules, each with the severity that it has unless a setting changes it. */
export const DEFAULT_SEVERITIES = {
  "memory-write": "block",
  "vital-delete": "block",
  "worktree-delete": "block",
  "main-checkout-edit": "block",
  "git-discard": "halt-and-report",
  "default-branch": "halt-and-report",
  "foreign-repository": "halt-and-report",
  "store-write": "block",
  "config-edit": "halt-and-report",
  "switch-off": "halt-and-report",
  "scheduled-override": "halt-and-report",
  "script-write": "halt-and-report",
  "planning-edit": "block",
  "edit-lint": "advisory",
  "job-ownership": "block",
} as const;

export type BuiltInRuleId = keyof typeof DEFAULT_SEVERITIES;

const TEXT_RULES: BuiltInRuleId[] = ["script-write", "edit-lint"];

const builtInIds = () => Object.keys(DEFAULT_SEVERITIES) as BuiltInRuleId[];

export const guards = defineSection({
  schema: () =>
    v.partial(v.strictObject({
      project_may_weaken: v.boolean(),
      protect_auto_memory: v.boolean(),
      severity: v.pipe(
        v.record(v.picklist(builtInIds(), "no built-in rule has this id (see `belay rules`)"), v.picklist(LEVELS)),
        v.check(
          (levels) => TEXT_RULES.every((id) => levels[id] !== "block"),
          `${TEXT_RULES.join(" and ")} match text, so they cannot block; use "halt-and-report"`,
        ),
      ),
    })),
  resolve(user, project, trust) {
    const mayApply = (key: string, weakens: boolean) => {
      if (weakens && !trust.projectMayWeaken) trust.ignore(`guards.${key}`);
      return !weakens || trust.projectMayWeaken;
    };
    const severity: Record<BuiltInRuleId, Level> = { ...DEFAULT_SEVERITIES, ...user?.severity };
    for (const [id, level] of Object.entries(project?.severity ?? {}) as [BuiltInRuleId, Level][]) {
      if (mayApply(`severity.${id}`, LEVELS.indexOf(level) < LEVELS.indexOf(severity[id]))) severity[id] = level;
    }
    if (project?.project_may_weaken) mayApply("project_may_weaken", true);
    const own = user?.protect_auto_memory ?? false;
    const wanted = project?.protect_auto_memory ?? own;
    return {
      project_may_weaken: trust.projectMayWeaken,
      protect_auto_memory: mayApply("protect_auto_memory", own && !wanted) ? wanted : own,
      severity,
    };
  },
});

export const rules = defineSection({
  schema: () =>
    v.pipe(
      v.array(customRuleSchema(builtInIds()), "expected tables, each under a line [[rules]]"),
      v.checkItems((rule, index, all) => all.findIndex(({ id }) => id === rule.id) === index, "its id is used twice"),
    ),
  resolve(user = [], project = [], trust): (CustomRule & { source: "user" | "project" })[] {
    // A project's rule stands beside the user's of the same id, unless it may weaken and so replace it.
    const isReplaced = (rule: CustomRule) => trust.projectMayWeaken && project.some(({ id }) => id === rule.id);
    return [
      ...user.filter((rule) => !isReplaced(rule)).map((rule) => ({ ...rule, source: "user" as const })),
      ...project.map((rule) => ({ ...rule, source: "project" as const })),
    ];
  },
});
