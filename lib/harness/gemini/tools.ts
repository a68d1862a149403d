import { resolve } from "@std/path/posix";
import { parseJsonLine } from "../../base/lines.ts";
import type { ToolAction, ToolCall, ToolResult } from "../event.ts";
import type { Answer } from "../parts/adapter.ts";
import { dig, listAt, present, readTool, requiredText, textAt } from "../payload.ts";
import { pinnedPath, toolPath } from "./paths.ts";

export function readCall(payload: unknown, launchFolder: string): ToolCall {
  const tool = readTool(payload);
  const folder = tool.name === "run_shell_command" ? textAt(tool.input, "dir_path") : undefined;
  const cwd = folder ? resolve(launchFolder, folder) : launchFolder;
  const server = textAt(payload, "mcp_context", "server_name");
  const mcp = server ? { server, tool: textAt(payload, "mcp_context", "tool_name") ?? tool.name } : undefined;
  return { ...tool, cwd, mcp, ...readAction(tool.name, tool.input, payload, cwd) };
}

function readAction(name: string, input: unknown, payload: unknown, cwd: string): ToolAction {
  const path = () => toolPath(requiredText(input, "file_path"), cwd);
  const text = (key: string) => textAt(input, key);
  switch (name) {
    case "run_shell_command":
      return { kind: "shell", command: requiredText(input, "command") };
    case "write_file":
      return { kind: "edit", path: path(), text: text("content") ?? "" };
    case "replace":
      return { kind: "edit", path: path(), text: text("new_string") ?? "", before: text("old_string") };
    case "read_file":
      return { kind: "read", path: path() };
    case "invoke_agent":
      return { kind: "spawn", message: text("prompt"), agentType: text("agent_name"), takesModel: false };
    case "ask_user": {
      const response = parseJsonLine(textAt(payload, "tool_response", "llmContent") ?? "");
      const questions = listAt(input, "questions").map((question, index) => ({
        text: textAt(question, "question") ?? "",
        header: textAt(question, "header"),
        answer: textAt(response, "answers", index),
      }));
      return { kind: "question", blocking: true, questions };
    }
    case "save_memory":
      return { kind: "memory-note" };
    case "exit_plan_mode":
      return { kind: "plan-approval" };
    default:
      return { kind: "other" };
  }
}

export function readResult(payload: unknown): ToolResult {
  const parts = [dig(payload, "tool_response", "llmContent")].flat();
  const text = parts.map((part) => textAt(part) ?? textAt(part, "text") ?? "").join("");
  return {
    failed: Boolean(dig(payload, "tool_response", "error")),
    exitCode: readExitCode(text),
    text,
    image: parts.some((part) => textAt(part, "inlineData", "mimeType")?.startsWith("image/")),
  };
}

/** A command that has ended is followed by its process group. The lines just above name any other end than success. */
function readExitCode(text: string): number | undefined {
  const end = text.slice(-500);
  if (!/\nProcess Group PGID: \d+\s*(?:<\/untrusted_context>\s*)?$/.test(end)) return undefined;
  const stated = /^Exit Code: (\d+)$/m.exec(end)?.[1];
  if (stated) return Number(stated);
  return /^(?:Signal: \d+|Error: .*)\n(?:Background PIDs: .*\n)?Process Group/m.test(end) ? undefined : 0;
}

/** The text that a subagent hands to `complete_task`, whose shape each agent's definition chooses. */
export function readReport(value: unknown): string {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(readReport).join("\n") : "";
}

/** No event reaches a subagent as it starts, so its briefing goes at the end of its prompt. */
export function rewriteInput(call: ToolCall, { rewrite, briefing }: Answer): object | undefined {
  const message = rewrite?.message ?? (briefing && call.kind === "spawn" ? call.message : undefined);
  const prompt = [message, briefing].filter(Boolean).join("\n\n");
  const changes = present({ command: rewrite?.command, prompt, file_path: pinnedPath(call) });
  return changes && { ...call.input, ...changes };
}
