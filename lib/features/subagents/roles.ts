import type { HarnessName } from "../../harness/names.ts";
import type { Settings } from "../../settings/load.ts";
import type { ModelChoice, Role } from "../../settings/subagents.ts";

export interface RoleModels {
  model?: string;
  fallback?: string;
}

/** The role that a subagent's type stands for. A reviewer is never a worker, whatever the settings list. */
export function roleOfType(type: string, { subagents }: Settings): Role | undefined {
  const name = type.toLowerCase();
  const unqualified = name.slice(name.lastIndexOf(":") + 1);
  if (/(?:^|[-_])review(?:er)?$/.test(unqualified)) return "reviewer";
  if (subagents.workers.some((worker) => [name, unqualified].includes(worker.toLowerCase()))) return "worker";
  if (/(?:^|[-_])(?:explorer?|investigator)$/.test(unqualified)) return "explorer";
}

/** A spawn that names no type may say its role in the first word of its label, as `review_plan` does. */
export function roleOfSpawn(spawn: { agentType?: string; label?: string }, settings: Settings): Role | undefined {
  return roleOfType(spawn.agentType ?? spawn.label?.split(/[-_ ]/)[0] ?? "", settings);
}

export function modelsFor(role: Role, harness: HarnessName, { roles }: Settings): RoleModels {
  const pick = (choice: ModelChoice | undefined) => typeof choice === "string" ? choice : choice?.[harness];
  return { model: pick(roles[role]?.model), fallback: pick(roles[role]?.fallback) };
}
