import { resolve } from "@std/path/posix";
import { parseJsonLine } from "../../base/lines.ts";
import type { ToolAction, ToolCall, ToolResult } from "../event.ts";
import type { Rewrite } from "../parts/adapter.ts";
import { dig, listAt, present, readTool, requiredText, splitMcpName, textAt } from "../payload.ts";

/** Codex glues a namespace to the front of a tool's name, with or without a separator. */
const NAMESPACED = /(spawn_agent|(?:create|update|get)_goal|automation_update|add_ad_hoc_note)$/;
/** The service sends a spawn's message as one long token when it has encrypted it. */
const CIPHERTEXT = /^(?:gAAAA\S*|[\w+/=.:-]{80,})$/;

const SCHEDULE_VERBS = new Map<string | undefined, "view" | "create" | "update" | "delete">([
  ["view", "view"],
  ["create", "create"],
  ["suggested_create", "create"],
  ["update", "update"],
  ["suggested_update", "update"],
  ["delete", "delete"],
]);

export function readCall(payload: unknown, cwd: string): ToolCall {
  const tool = readTool(payload);
  const mcp = splitMcpName(tool.name);
  // Another server's `create_goal` is not Codex's, but the desktop app offers its automations over MCP.
  const known = mcp && mcp.tool !== "automation_update" ? undefined : NAMESPACED.exec(tool.name)?.[1];
  const parentId = textAt(payload, "parent_tool_use_id");
  return { ...tool, cwd, mcp, parentId, ...readAction(known ?? tool.name, tool.input, payload, cwd) };
}

function readAction(name: string, input: unknown, payload: unknown, cwd: string): ToolAction {
  const text = (key: string) => textAt(input, key);
  switch (name) {
    case "Bash":
      return { kind: "shell", command: requiredText(input, "command") };
    case "apply_patch":
      return { kind: "patch", patch: requiredText(input, "command") };
    case "view_image":
      return { kind: "read", path: resolve(cwd, requiredText(input, "path")) };
    case "spawn_agent":
      return {
        kind: "spawn",
        message: CIPHERTEXT.test(text("message") ?? "") ? undefined : text("message"),
        agentType: text("agent_type"),
        label: text("task_name"),
        model: text("model"),
        takesModel: true,
      };
    case "request_user_input":
    case "request_user_input_async": {
      const response = parseJsonLine(textAt(payload, "tool_response") ?? "");
      const questions = listAt(input, "questions").map((question) => ({
        text: textAt(question, "question") ?? textAt(question, "title") ?? "",
        header: textAt(question, "header"),
        answer: listAt(response, "answers", textAt(question, "id") ?? "", "answers").join(", ") || undefined,
      }));
      return { kind: "question", blocking: name === "request_user_input", questions };
    }
    case "create_goal": {
      const budget = dig(input, "token_budget") ?? undefined;
      const tokenBudget = budget === undefined ? undefined : Number(budget);
      return { kind: "goal", verb: "create", objective: text("objective"), tokenBudget };
    }
    case "update_goal":
      return { kind: "goal", verb: text("status") === "complete" ? "complete" : "other" };
    case "get_goal":
      return { kind: "goal", verb: "other" };
    case "automation_update": {
      const verb = SCHEDULE_VERBS.get(text("mode")) ?? "unknown";
      return { kind: "schedule", verb, id: text("id"), prompt: text("prompt"), owner: text("targetThreadId") };
    }
    case "add_ad_hoc_note":
      return { kind: "memory-note" };
    default:
      return { kind: "other" };
  }
}

export function readResult(payload: unknown): ToolResult {
  const response = dig(payload, "tool_response");
  const parts = [...listAt(response), ...listAt(response, "content")];
  const goal = dig(response, "goal");
  return {
    failed: dig(response, "isError") === true,
    text: textAt(response) ?? "",
    image: parts.some((part) => /image$/.test(textAt(part, "type") ?? "")),
    goalActive: goal === undefined ? undefined : textAt(goal, "status") === "active",
  };
}

export function rewriteInput(call: ToolCall, { message, model }: Rewrite): object {
  return { ...call.input, ...present({ message, model }) };
}
