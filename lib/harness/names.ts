import { join } from "@std/path/posix";
import { type Env, folderFrom, homeFolder } from "../base/env.ts";

export const HARNESS_NAMES = ["claude", "codex", "gemini"] as const;

export type HarnessName = typeof HARNESS_NAMES[number];

export const HARNESS_TITLES: Record<HarnessName, string> = {
  claude: "Claude Code",
  codex: "Codex",
  gemini: "Gemini CLI",
};

export function isHarnessName(name: unknown): name is HarnessName {
  return HARNESS_NAMES.includes(name as HarnessName);
}

/** The harness that `COC_RUNTIME`, a convention of other hook sets, names. */
export function harnessFromRuntime(value: string | undefined): string | undefined {
  return value === "cc" ? "claude" : value;
}

/** The folder of the user's configuration for a harness. */
export function configFolder(harness: HarnessName, env: Env): string {
  switch (harness) {
    case "claude":
      return folderFrom(env, "CLAUDE_CONFIG_DIR") ?? join(homeFolder(env), ".claude");
    case "codex":
      return folderFrom(env, "CODEX_HOME") ?? join(homeFolder(env), ".codex");
    case "gemini":
      return join(folderFrom(env, "GEMINI_CLI_HOME") ?? homeFolder(env), ".gemini");
  }
}
