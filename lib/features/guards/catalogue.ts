import type { Level } from "../../settings/rule.ts";
import type { Settings } from "../../settings/load.ts";
import type { Rule } from "./rule.ts";
import { configEdit } from "./rules/config_edit.ts";
import { defaultBranch } from "./rules/default_branch.ts";
import { editLint } from "./rules/edit_lint.ts";
import { foreignRepository } from "./rules/foreign_repository.ts";
import { gitDiscard } from "./rules/git_discard.ts";
import { jobOwnership } from "./rules/job_ownership.ts";
import { mainCheckoutEdit } from "./rules/main_checkout_edit.ts";
import { memoryWrite } from "./rules/memory_write.ts";
import { planningEdit } from "./rules/planning_edit.ts";
import { scheduledOverride } from "./rules/scheduled_override.ts";
import { scriptWrite } from "./rules/script_write.ts";
import { storeWrite } from "./rules/store_write.ts";
import { switchOff } from "./rules/switch_off.ts";
import { unreadCommand } from "./rules/unread_command.ts";
import { vitalDelete } from "./rules/vital_delete.ts";
import { worktreeDelete } from "./rules/worktree_delete.ts";

/** Of two rules that block a call, the earlier one explains it. */
export const BUILT_IN_RULES: Rule[] = [
  worktreeDelete,
  vitalDelete,
  memoryWrite,
  storeWrite,
  mainCheckoutEdit,
  jobOwnership,
  planningEdit,
  unreadCommand,
  configEdit,
  switchOff,
  scheduledOverride,
  scriptWrite,
  gitDiscard,
  defaultBranch,
  foreignRepository,
  editLint,
];

export interface CatalogueEntry {
  rule: Rule;
  /** The severity that the settings give it. */
  level: Level;
  source: "built-in" | "user" | "project";
}

/** Every rule, the ones that are off included. */
export async function catalogue(settings: Settings): Promise<CatalogueEntry[]> {
  const levels: Record<string, Level> = settings.guards.severity;
  const own = settings.rules.length ? (await import("./custom/compile.ts")).compileRules(settings.rules) : [];
  return [
    ...BUILT_IN_RULES.map((rule) => ({ rule, level: levels[rule.id] ?? rule.severity, source: "built-in" as const })),
    ...own,
  ];
}

export async function activeRules(settings: Settings): Promise<Rule[]> {
  return (await catalogue(settings)).flatMap(({ rule, level }) => level === "off" ? [] : { ...rule, severity: level });
}
