import { join, relative } from "@std/path/posix";
import type { Env } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { lstatOf } from "../../base/files.ts";
import { projectRoot } from "../../base/repository.ts";
import { detectChecks } from "../../evidence/detect.ts";
import { commandLine, type DeclaredCheck } from "../../model/pins.ts";
import { SETTINGS_FILE } from "../../settings/load.ts";

const template = (checks: string) =>
  `# Belay's settings for this project. All are optional.

# Work is done only when Belay has run each of these, and all exited with 0.
# A check can be a table: { run = "pytest", cwd = "api", paths = ["api/**"], report = "junit.xml" }
[checks]
${checks.trim() || '# test = "npm test"'}

[workflow]
# false: no reviewer is needed between plan and build.
# audit = true
# false: outside a cycle, Stop does not ask for the checks after an edit.
# ask_for_checks = true
`;

/** Writes a commented belay.toml for the project around `cwd`, with the checks that are detected. */
export function writeSettingsFile(cwd: string, env: Env): { path: string; checks: Record<string, string> } {
  const root = projectRoot(cwd, env);
  const path = join(root, SETTINGS_FILE);
  if (lstatOf(path)) throw new BelayError(`${path} exists already, and is left as it is.`);
  const detected = Object.entries(detectChecks(root, relative(root, cwd)));
  Deno.writeTextFileSync(path, template(detected.map(declaration).join("\n")), { createNew: true });
  return { path, checks: Object.fromEntries(detected.map(([name, check]) => [name, commandLine(check)])) };
}

/** One line, as a table under its own header would swallow the checks that a user adds below it. */
function declaration([name, { command, cwd, paths, report }]: [string, DeclaredCheck]): string {
  // A JSON string or list is a TOML one too.
  const key = /^[\w-]+$/.test(name) ? name : JSON.stringify(name);
  const given = Object.entries({ run: command, cwd, paths, report }).filter(([, value]) => value !== undefined);
  if (given.length === 1) return `${key} = ${JSON.stringify(command)}`;
  return `${key} = { ${given.map(([field, value]) => `${field} = ${JSON.stringify(value)}`).join(", ")} }`;
}
