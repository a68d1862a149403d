/** Gemini CLI's system settings. */
import type { Env } from "../../base/env.ts";
import { readConfig } from "../config/file.ts";
import { parseJson } from "../config/json.ts";
import { inPolicies, policyObstacle } from "../config/policy.ts";
import type { Obstacle } from "../parts/setup.ts";
import { dig } from "../payload.ts";

const POLICY_FOLDER = Deno.build.os === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";

export function managedObstacles(env: Env): Obstacle[] {
  const path = env.get("GEMINI_CLI_SYSTEM_SETTINGS_PATH") || `${POLICY_FOLDER}/settings.json`;
  return inPolicies(() => {
    const policy = parseJson({ path, allowsComments: true }, readConfig(path));
    const isOff = dig(policy, "hooksConfig", "enabled") === false;
    return isOff ? [policyObstacle(path, "sets hooksConfig.enabled to false")] : [];
  });
}
