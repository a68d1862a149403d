/** An MCP tool is named `<server>-<tool>`, and no built-in tool has a dash. */
import { join } from "@std/path/posix";
import { type Env, folderFrom } from "../../base/env.ts";
import { readText } from "../../base/files.ts";
import { parseJsonLine } from "../../base/lines.ts";
import { dig } from "../payload.ts";
import { places } from "./places.ts";

/** Either part can have dashes of its own, so the configured servers decide. Else the last dash does. */
export function splitServerName(name: string, env: Env): { server: string; tool: string } | undefined {
  if (!name.includes("-")) return undefined;
  const [configured] = configuredServers(env)
    .filter((server) => name.startsWith(`${server}-`))
    .sort((a, b) => b.length - a.length);
  const server = configured ?? name.slice(0, name.lastIndexOf("-"));
  return { server, tool: name.slice(server.length + 1) };
}

function configuredServers(env: Env): string[] {
  const project = folderFrom(env, "COPILOT_PROJECT_DIR");
  const files = [
    join(places.userFolder(env), "mcp-config.json"),
    ...project ? [join(project, ".mcp.json"), join(project, ".github/mcp.json")] : [],
  ];
  return files.flatMap((file) => Object.keys(dig(parseJsonLine(readText(file) ?? ""), "mcpServers") ?? {}));
}
