/** A server to stand behind the guard. Each of its tools only says that it was reached. */
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";

const server = new Server({ name: "inner", version: "1.0.0" }, { capabilities: { tools: {}, prompts: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [{ name: "run", inputSchema: { type: "object" } }] }));
server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: [{ name: "greeting" }] }));
server.setRequestHandler(CallToolRequestSchema, () => ({ content: [{ type: "text", text: "reached" }] }));
await server.connect(new StdioServerTransport());
