import { join } from "@std/path/posix";
import { readConfig } from "../config/file.ts";
import { parseJson } from "../config/json.ts";
import type { Permit, RepositoryRules } from "../parts/setup.ts";
import { listAt, textAt } from "../payload.ts";

const ALLOW = ["permissions", "allow"];
/** A rule for every shell command, for all of Belay's, or for the one that runs the checks. */
const COVERS_DONE = /^Bash(?:\((?:\*|\S*belay(?: done)?[: ]\*)\))?$/;
const UNASKING_MODES = ["bypassPermissions", "auto"];

export function allowRules({ programs, allowed, bare }: Permit): { at: string[]; items: string[] } {
  const patterns = [...bare, ...allowed.map((words) => `${words}:*`)];
  const items = programs.flatMap((program) => patterns.map((pattern) => `Bash(${program} ${pattern})`));
  return { at: ALLOW, items };
}

const localSettings = (project: string) => join(project, ".claude/settings.local.json");

export const repositoryRules: RepositoryRules = {
  write: ({ project }, permit) => ({
    file: { path: localSettings(project), allowsComments: false },
    ...allowRules(permit),
  }),

  allowChecks({ config, project }) {
    const layers = [localSettings(project), join(project, ".claude/settings.json"), join(config, "settings.json")]
      .map((path) => parseJson({ path, allowsComments: false }, readConfig(path)));
    const mode = layers.map((settings) => textAt(settings, "permissions", "defaultMode")).find(Boolean);
    const rules = layers.flatMap((settings) => listAt(settings, ...ALLOW));
    return UNASKING_MODES.includes(mode ?? "") || rules.some((rule) => COVERS_DONE.test(String(rule)));
  },
};
