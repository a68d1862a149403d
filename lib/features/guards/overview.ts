/** The rules that apply in a project, and what is wrong with their settings, for `belay rules`. */
import type { Env } from "../../base/env.ts";
import { projectRoot } from "../../base/repository.ts";
import { quoted } from "../../base/text.ts";
import { loadSettings, type Settings } from "../../settings/load.ts";
import { type CatalogueEntry, catalogueOf, settingsFaults } from "./catalogue.ts";
import { unreachableTools } from "./custom/reach.ts";

export interface RuleOverview {
  entries: CatalogueEntry[];
  /** Mistakes in the settings. */
  problems: string[];
  /** Settings that are valid, and yet do not do what they seem to. */
  warnings: string[];
}

export async function ruleOverview(cwd: string, env: Env): Promise<RuleOverview> {
  const settings = await loadSettings(projectRoot(cwd, env), env);
  const { problems, ignored } = settingsFaults(settings);
  return { entries: catalogueOf(settings).entries, problems, warnings: warningsOn(settings, ignored) };
}

function warningsOn({ rules, features }: Settings, ignored: string[]): string[] {
  const warnings = features.guards ? [] : ["features.guards is false, so no rule applies."];
  for (const rule of rules) {
    for (const tool of unreachableTools(rule)) {
      warnings.push(`${rule.id} never sees ${quoted(tool)}: no installed matcher delivers that tool.`);
    }
  }
  for (const key of ignored.filter((key) => key.includes("guards"))) {
    warnings.push(`the project's ${key} is ignored, as your own belay.toml does not set guards.project_may_weaken.`);
  }
  return warnings;
}
