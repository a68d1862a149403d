import { UsageError } from "../base/errors.ts";
import { guardServer } from "../features/guards/mcp/proxy.ts";
import type { Command } from "./command.ts";
import { callerOf, HARNESS_FLAG } from "./guard_caller.ts";

export const command: Command = {
  summary: "Serve the guards over MCP, or guard another MCP server",
  access: "asks",
  usage: "[--name <server>] [-- <server command>]",
  details: "Alone, it offers the tools judge_command, judge_patch and judge_write on stdio. With a server's command, " +
    "it passes everything through to that server but the calls that the rules refuse.",
  takesRest: true,
  flags: {
    ...HARNESS_FLAG,
    name: { value: "server", help: "The guarded server's name in your rules (default: the name it gives itself)" },
  },
  async run(context) {
    const caller = callerOf(context, { orRunning: true });
    const name = context.option("name");
    if (name && !context.rest.length) throw new UsageError("--name needs a server to guard, after --.");
    if (context.rest.length) {
      const ok = await guardServer(context.rest, caller, name);
      return { ok, text: "", json: {} };
    }
    // The MCP SDK is large, and only this server needs it.
    const { serveGuardTools } = await import("../features/guards/mcp/server.ts");
    await serveGuardTools(caller);
    return { text: "", json: {} };
  },
};
