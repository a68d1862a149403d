import type { Env } from "../base/env.ts";
import type { HarnessName } from "./names.ts";

/** A harness whose shell this process runs in, going by the variables that it sets. */
export interface ShellIdentity {
  harness: HarnessName;
  session?: string;
  /** The variable that gave `session`. */
  variable?: string;
  /** Set only where the environment shows that the command is a subagent's. */
  child?: string;
  sandboxed: boolean;
}

/** Several can apply at once, when one harness was started from another's shell. */
export function shellIdentities(env: Env): ShellIdentity[] {
  const found: ShellIdentity[] = [];
  const claude = env.get("CLAUDE_CODE_SESSION_ID");
  if (claude) {
    const sandboxed = Boolean(env.get("SANDBOX_RUNTIME"));
    found.push({ harness: "claude", session: claude, variable: "CLAUDE_CODE_SESSION_ID", sandboxed });
  }
  const thread = env.get("CODEX_THREAD_ID");
  const variable = env.get("CODEX_SESSION_ID") ? "CODEX_SESSION_ID" : "CODEX_THREAD_ID";
  const codex = env.get(variable);
  if (codex) {
    const sandboxed = Boolean(env.get("CODEX_SANDBOX") || env.get("CODEX_SANDBOX_NETWORK_DISABLED"));
    const child = thread && thread !== codex ? thread : undefined;
    found.push({ harness: "codex", session: codex, variable, child, sandboxed });
  }
  if (env.get("GEMINI_CLI")) found.push({ harness: "gemini", sandboxed: Boolean(env.get("SANDBOX")) });
  return found;
}
