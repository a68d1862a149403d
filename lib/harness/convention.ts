/** The harness-specific parts of a widespread convention for one set of hooks that serves several harnesses. */
import { CONTRACTS } from "./contract.ts";

export const CONVENTION = {
  /** Names the harness to a hook. */
  variable: "COC_RUNTIME",
  /** The folder of a project that holds the hooks and all their parts. */
  home: CONTRACTS.claude.folder,
  /** The harness that the wrapper and the MCP guard serve. */
  wrapped: CONTRACTS.codex,
  /** Within the hooks folder. */
  wrapper: "lib/codex-hook-runtime.js",
  /** Within the project: where the MCP guard's policies are written, and where they are deployed. */
  policies: [".claude/codex-mcp-guard/policies.json", ".codex-mcp-guard/policies.json"],
};
