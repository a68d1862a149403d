import { readCall } from "./codex/tools.ts";
import type { ToolCall } from "./event.ts";

/** A call of an MCP tool that no hook reported. Codex's reader knows the only such tool with a meaning of its own. */
export function readMcpCall(server: string, tool: string, input: Record<string, unknown>, cwd: string): ToolCall {
  return readCall({ tool_name: `mcp__${server}__${tool}`, tool_input: input }, cwd);
}
