/** Codex's managed requirements, as far as they are in a file. */
import { readConfig } from "../config/file.ts";
import { inPolicies, policyObstacle } from "../config/policy.ts";
import { parseToml } from "../config/toml.ts";
import type { Obstacle } from "../parts/setup.ts";
import { dig } from "../payload.ts";

export function managedObstacles(path = "/etc/codex/requirements.toml"): Obstacle[] {
  return inPolicies(() => {
    const policy = parseToml(path, readConfig(path));
    if (policy.allow_managed_hooks_only === true) return [policyObstacle(path, "sets allow_managed_hooks_only")];
    return dig(policy, "features", "hooks") === false ? [policyObstacle(path, "turns the hooks feature off")] : [];
  });
}
