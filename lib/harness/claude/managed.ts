/** Claude Code's managed settings, as far as they are in files. */
import { join } from "@std/path/posix";
import { entriesOf } from "../../base/files.ts";
import { readConfig } from "../config/file.ts";
import { parseJson } from "../config/json.ts";
import { inPolicies, policyObstacle } from "../config/policy.ts";
import type { Obstacle } from "../parts/setup.ts";

const POLICY_FOLDER = Deno.build.os === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
const SWITCHES = ["disableAllHooks", "allowManagedHooksOnly", "strictPluginOnlyCustomization"];

export function managedObstacles(config: string, folder = POLICY_FOLDER): Obstacle[] {
  return inPolicies(() => {
    const layers = policyFiles(config, folder)
      .map((path) => ({ path, settings: parseJson({ path, allowsComments: false }, readConfig(path)) }));
    return SWITCHES.flatMap((key) => {
      const deciding = layers.findLast(({ settings }) => settings[key] !== undefined);
      return deciding && coversHooks(deciding.settings[key]) ? [policyObstacle(deciding.path, `sets ${key}`)] : [];
    });
  });
}

/** Weakest first. The last is Claude Code's copy of what the organisation's server sets. */
function policyFiles(config: string, folder: string): string[] {
  const dropIns = join(folder, "managed-settings.d");
  const names = entriesOf(dropIns).map(({ name }) => name).filter((name) => /^[^.].*\.json$/.test(name)).sort();
  return [
    join(folder, "managed-settings.json"),
    ...names.map((name) => join(dropIns, name)),
    join(config, "remote-settings.json"),
  ];
}

function coversHooks(value: unknown): boolean {
  return value === true || (Array.isArray(value) && value.includes("hooks"));
}
