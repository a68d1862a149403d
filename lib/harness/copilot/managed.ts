/** Copilot CLI's managed settings, as far as they are in a file. */
import { readConfig } from "../config/file.ts";
import { parseJson } from "../config/json.ts";
import { inPolicies, policyObstacle } from "../config/policy.ts";
import type { Obstacle } from "../parts/setup.ts";

const FOLDER = Deno.build.os === "darwin" ? "/Library/Application Support/GitHubCopilot" : "/etc/github-copilot";

export function managedObstacles(path = `${FOLDER}/managed-settings.json`): Obstacle[] {
  return inPolicies(() => {
    const policy = parseJson({ path, allowsComments: true }, readConfig(path));
    return policy.allowManagedHooksOnly === true ? [policyObstacle(path, "sets allowManagedHooksOnly")] : [];
  });
}
