/** An MCP server whose tools judge a call and run nothing. This is the only module that loads the SDK. */
// @ts-types="@modelcontextprotocol/sdk/server/index"
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import { once } from "node:events";
import process from "node:process";
import { lines, quoted } from "../../base/text.ts";
import { VERSION } from "../../base/version.ts";
import type { ToolAction } from "../../harness/event.ts";
import { textAt } from "../../harness/payload.ts";
import { renderFinding } from "../../runtime/finding.ts";
import { anchored } from "../../shell/links.ts";
import { type Caller, examine } from "../commands.ts";
import { verdictOf } from "../judge.ts";
import { CWD_HELP, NO_OBJECTION, TOOL_HELP } from "./wording.ts";

type ToolName = keyof typeof TOOL_HELP;

const ACTIONS: Record<ToolName, (field: (name: string) => string, cwd: string) => ToolAction> = {
  judge_command: (field) => ({ kind: "shell", command: field("command") }),
  judge_patch: (field) => ({ kind: "patch", patch: field("patch") }),
  judge_write: (field, cwd) => ({ kind: "edit", path: anchored(cwd, field("path")), text: field("content") }),
};

/** Serves until the client closes stdin. `caller` is asked anew for each call, as the session moves on. */
export async function serveGuardTools(caller: () => Caller): Promise<void> {
  const server = new Server({ name: "belay", version: VERSION }, { capabilities: { tools: {} } });
  const running = new Set<Promise<unknown>>();
  server.setRequestHandler(
    ListToolsRequestSchema,
    () => ({ tools: (Object.keys(ACTIONS) as ToolName[]).map(describe) }),
  );
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const answer = callTool(params.name, params.arguments ?? {}, caller());
    running.add(answer);
    return answer.finally(() => setTimeout(() => running.delete(answer)));
  });
  const ended = once(process.stdin, "end");
  await server.connect(new StdioServerTransport());
  await ended;
  // A client that sends its requests and hangs up still gets the answers.
  do await new Promise((resolve) => setTimeout(resolve, 10)); while (running.size);
}

function describe(name: ToolName) {
  const { description, fields } = TOOL_HELP[name];
  const properties = Object.entries({ ...fields, cwd: CWD_HELP })
    .map(([field, description]) => [field, { type: "string", description }]);
  return {
    name,
    description,
    inputSchema: { type: "object" as const, properties: Object.fromEntries(properties), required: Object.keys(fields) },
    annotations: { readOnlyHint: true, openWorldHint: false },
  };
}

async function callTool(name: string, input: Record<string, unknown>, caller: Caller) {
  if (!Object.hasOwn(ACTIONS, name)) throw new McpError(ErrorCode.InvalidParams, `There is no tool ${quoted(name)}.`);
  const field = (key: string) => {
    const value = textAt(input, key);
    if (value === undefined) throw new McpError(ErrorCode.InvalidParams, `${name} needs the text argument "${key}".`);
    return value;
  };
  const cwd = anchored(caller.cwd, textAt(input, "cwd") ?? caller.cwd);
  const judged = await examine({ ...ACTIONS[name as ToolName](field, cwd), name, input, cwd }, caller);
  const findings = judged.isOff ? [] : judged.findings;
  const text = lines(findings.map(renderFinding).join("\n\n") || NO_OBJECTION, ...judged.failures);
  return { content: [{ type: "text" as const, text }], structuredContent: { verdict: verdictOf(findings), findings } };
}
