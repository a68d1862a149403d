import { stringify } from "@std/toml";
import { join } from "@std/path/posix";
import { BelayError } from "../../base/errors.ts";
import { lstatOf } from "../../base/files.ts";
import { projectRoot } from "../../base/repository.ts";
import { detectChecks } from "../../evidence/detect.ts";
import { SETTINGS_FILE } from "../../settings/load.ts";

const template = (checks: string) =>
  `# Belay's settings for this project. All are optional.

# Work is done only when Belay has run each of these, from this folder, and all exited with 0.
[checks]
${checks.trim() || '# test = "npm test"'}

[workflow]
# false: no reviewer is needed between plan and build.
# audit = true
# false: outside a cycle, Stop does not ask for the checks after an edit.
# ask_for_checks = true
`;

/** Writes a commented belay.toml for the project around `cwd`, with the checks that are detected. */
export function writeSettingsFile(cwd: string): { path: string; checks: Record<string, string> } {
  const root = projectRoot(cwd);
  const path = join(root, SETTINGS_FILE);
  if (lstatOf(path)) throw new BelayError(`${path} exists already, and is left as it is.`);
  const checks = detectChecks(root);
  Deno.writeTextFileSync(path, template(stringify(checks)), { createNew: true });
  return { path, checks };
}
