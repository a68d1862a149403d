import { isTable, type SettingFault, type TomlTable } from "./salvage.ts";
import { defineSection, positiveInteger, tableOf } from "./section.ts";

const LIMITS = ["max_age_days", "max_store_mb", "max_file_mb"] as const;

/** Whether a mistake may be a limit that was meant: one in `[checkpoints]`, or one under a wrong or misspelt header. */
export function mayHideLimit({ path }: SettingFault, toml: TomlTable): boolean {
  const [section = ""] = path;
  if (section === "checkpoints") return true;
  const value = toml[section];
  const keys = isTable(value) ? [...path, ...Object.keys(value)] : path;
  return LIMITS.some((limit) => keys.some((key) => key.toLowerCase() === limit));
}

export const checkpoints = defineSection({
  schema: () => tableOf(LIMITS, positiveInteger()),
  resolve(user, project, trust) {
    for (const key of Object.keys(project ?? {})) trust.ignore(`checkpoints.${key}`);
    return { max_age_days: 14, max_store_mb: 1024, max_file_mb: 20, ...user };
  },
});
