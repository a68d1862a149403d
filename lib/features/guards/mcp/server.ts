/** An MCP server whose tools judge a call and run nothing. This is the only module that loads the SDK. */
// @ts-types="@modelcontextprotocol/sdk/server/index"
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
// @ts-types="@modelcontextprotocol/sdk/shared/transport"
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  CallToolRequestSchema,
  ErrorCode,
  isJSONRPCRequest,
  JSONRPCMessageSchema,
  ListToolsRequestSchema,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { parseJsonLine } from "../../../base/lines.ts";
import { lines, quoted } from "../../../base/text.ts";
import { VERSION } from "../../../base/version.ts";
import type { ToolAction } from "../../../harness/event.ts";
import { textAt } from "../../../harness/payload.ts";
import { renderFinding } from "../../../runtime/finding.ts";
import { anchored } from "../../../shell/spelled_paths.ts";
import { examine, type GuardCaller } from "../commands.ts";
import { verdictOf } from "../judge.ts";
import { eachLine, writeLine } from "./stdio.ts";
import { CWD_HELP, NO_OBJECTION, TOOL_HELP } from "./wording.ts";

type ToolName = keyof typeof TOOL_HELP;

const ACTIONS: Record<ToolName, (field: (name: string) => string, cwd: string) => ToolAction> = {
  judge_command: (field) => ({ kind: "shell", command: field("command") }),
  judge_patch: (field) => ({ kind: "patch", patch: field("patch") }),
  judge_write: (field, cwd) => ({ kind: "edit", path: anchored(cwd, field("path")), text: field("content") }),
};

/** Serves until the client closes stdin. `caller` is asked anew for each call, as the session moves on. */
export async function serveGuardTools(caller: () => GuardCaller): Promise<void> {
  const server = new Server({ name: "belay", version: VERSION }, { capabilities: { tools: {} } });
  const tools = (Object.keys(ACTIONS) as ToolName[]).map(describe);
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(
    CallToolRequestSchema,
    ({ params }) => callTool(params.name, params.arguments ?? {}, caller()),
  );
  await serveOnStdio(server);
}

/**
 * The SDK's own stdio transport reads `process.stdin`, which on Deno 1.41 lets the process end between two messages.
 * Requests are answered one by one, so a client that hangs up at once still gets every answer.
 */
async function serveOnStdio(server: Server): Promise<void> {
  let answered = () => {};
  const transport: Transport = {
    start: () => Promise.resolve(),
    close: () => Promise.resolve(),
    send(message) {
      writeLine(JSON.stringify(message));
      answered();
      return Promise.resolve();
    },
  };
  await server.connect(transport);
  await eachLine(Deno.stdin.readable, (line) => {
    const { data: message } = JSONRPCMessageSchema.safeParse(parseJsonLine(line));
    const error = { code: ErrorCode.ParseError, message: "That line is no JSON-RPC message." };
    if (!message) return line.trim() && transport.send({ jsonrpc: "2.0", error });
    return new Promise<void>((resolve) => {
      answered = resolve;
      transport.onmessage?.(message);
      if (!isJSONRPCRequest(message)) resolve();
    });
  });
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

async function callTool(name: string, input: Record<string, unknown>, caller: GuardCaller) {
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
