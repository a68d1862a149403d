import * as z from "zod/mini";
import { type CustomRule, type Level, LEVELS, readRules } from "./rule.ts";
import { salvage } from "./salvage.ts";
import { defineSection, optionalKeys } from "./section.ts";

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
  "unread-command": "block",
} as const;

export type BuiltInRuleId = keyof typeof DEFAULT_SEVERITIES;

const TEXT_RULES: BuiltInRuleId[] = ["script-write", "edit-lint"];

const builtInIds = () => Object.keys(DEFAULT_SEVERITIES) as BuiltInRuleId[];

function severitiesSchema() {
  const anyLevel = z.enum(LEVELS);
  const textLevel = anyLevel.check(z.refine((level) => level !== "block", "this rule matches text and cannot block"));
  const levels = builtInIds().map((id) => [id, TEXT_RULES.includes(id) ? textLevel : anyLevel]);
  return optionalKeys(Object.fromEntries(levels) as Record<BuiltInRuleId, typeof anyLevel>);
}

const guardsSchema = () =>
  optionalKeys({ project_may_weaken: z.boolean(), protect_auto_memory: z.boolean(), severity: severitiesSchema() });

export const guards = defineSection({
  read(value) {
    const { kept, faults } = salvage(guardsSchema(), value);
    for (const fault of faults) {
      if (fault.isUnknownKey && fault.path[0] === "severity") fault.why = "no built-in rule has this id";
    }
    return { kept, faults };
  },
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
  read: (value) => readRules(value, builtInIds()),
  resolve(user = [], project = [], trust): (CustomRule & { source: "user" | "project" })[] {
    // A project's rule stands beside the user's of the same id, unless it may weaken and so replace it.
    const isReplaced = (rule: CustomRule) => trust.projectMayWeaken && project.some(({ id }) => id === rule.id);
    return [
      ...user.filter((rule) => !isReplaced(rule)).map((rule) => ({ ...rule, source: "user" as const })),
      ...project.map((rule) => ({ ...rule, source: "project" as const })),
    ];
  },
});
