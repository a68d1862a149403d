import { readCall } from "./codex/tools.ts";
import type { ToolCall } from "./event.ts";

/** A call of an MCP tool that no hook reported. Codex's reader knows the only such tool with a meaning of its own. */
export function readMcpCall(
  server: string | undefined,
  tool: string,
  input: Record<string, unknown>,
  cwd: string,
): ToolCall {
  const call = readCall({ tool_name: `mcp__${server ?? "unnamed"}__${tool}`, tool_input: input }, cwd);
  return { ...call, mcp: { server, tool } };
}

/** A pattern for tool names, with the server's part of `mcp__<server>__<tool>` left open. */
export function forAnyServer(pattern: string): string {
  return pattern.replace(/^mcp__.+?(__|$)/, "mcp__*$1");
}
