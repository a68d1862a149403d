import { resolve } from "@std/path/posix";
import type { Env } from "../../base/env.ts";
import type { Question, ToolAction, ToolCall, ToolResult } from "../event.ts";
import type { Rewrite } from "../parts/adapter.ts";
import { dig, present, readTool, requiredText, textAt } from "../payload.ts";
import { splitServerName } from "./servers.ts";

const SCHEDULE_VERBS = new Map<string | undefined, "view" | "create" | "delete">([
  ["list", "view"],
  ["create", "create"],
  ["wakeup", "create"],
  ["stop", "delete"],
]);

export function readCall(payload: unknown, cwd: string, env: Env): ToolCall {
  // `apply_patch` comes under the name Edit, with the patch as its whole input.
  const patch = textAt(payload, "tool_input");
  if (patch !== undefined && textAt(payload, "tool_name") === "Edit") {
    return { name: "Edit", input: { patch }, cwd, kind: "patch", patch };
  }
  const tool = readTool(payload);
  return { ...tool, cwd, mcp: splitServerName(tool.name, env), ...readAction(tool.name, tool.input, payload, cwd) };
}

function readAction(name: string, input: unknown, payload: unknown, cwd: string): ToolAction {
  const path = () => resolve(cwd, requiredText(input, "path"));
  const text = (key: string) => textAt(input, key);
  switch (name) {
    case "Bash":
      return { kind: "shell", command: requiredText(input, "command") };
    case "Write":
      return { kind: "edit", path: path(), text: text("file_text") ?? "" };
    case "Edit":
      return { kind: "edit", path: path(), text: text("new_str") ?? "", before: text("old_str") };
    case "Read":
      return { kind: "read", path: path() };
    case "Agent":
      return {
        kind: "spawn",
        message: text("prompt"),
        agentType: text("agent_type"),
        model: text("model"),
        takesModel: true,
      };
    case "AskUserQuestion":
      return { kind: "question", blocking: true, questions: readQuestions(input, readResult(payload).text) };
    case "manage_schedule": {
      const verb = SCHEDULE_VERBS.get(text("action")) ?? "unknown";
      const id = verb === "delete" ? dig(input, "id")?.toString() : undefined;
      return { kind: "schedule", verb, id, prompt: text("prompt") };
    }
    case "store_memory":
      return { kind: "memory-note" };
    case "exit_plan_mode":
      return { kind: "plan-approval" };
    default:
      return { kind: "other" };
  }
}

/** The tool shows a form. The response is the value of its only field, or `name=value, name=value` for several. */
function readQuestions(input: unknown, result: string): Question[] {
  const message = textAt(input, "message") ?? textAt(input, "question") ?? "";
  const fields = Object.entries(dig(input, "requestedSchema", "properties") ?? {});
  const response = /^User (?:responded|selected): ([^]+)/.exec(result)?.[1];
  if (fields.length < 2) return [{ text: message, header: textAt(fields[0]?.[1], "title"), answer: response }];

  const labelled = `, ${response ?? ""}`;
  const starts = fields.map(([name]) => labelled.indexOf(`, ${name}=`));
  return fields.map(([name, field], index) => {
    const start = starts[index]!;
    const end = Math.min(labelled.length, ...starts.filter((other) => other > start));
    const header = textAt(field, "title") ?? name;
    const answer = start < 0 ? undefined : labelled.slice(start + `, ${name}=`.length, end);
    return { text: `${message} ${textAt(field, "description") ?? header}`, header, answer };
  });
}

export function readResult(payload: unknown): ToolResult {
  const error = textAt(payload, "error");
  const text = error ?? textAt(payload, "tool_result", "text_result_for_llm") ?? "";
  const tool = textAt(payload, "tool_name");
  // A command that fails is a success to Copilot CLI, and only the last line has its exit code.
  const stated = tool === "Bash" ? /with exit code (-?\d+)>$/.exec(text.slice(-40))?.[1] : undefined;
  const exitCode = stated === undefined ? undefined : Number(stated);
  return {
    failed: error !== undefined || Boolean(exitCode),
    exitCode,
    text,
    image: tool === "Read" && text === "Viewed image file successfully.",
  };
}

export function rewriteInput(call: ToolCall, { command, message, model }: Rewrite): object {
  return { ...call.input, ...present({ command, prompt: message, model }) };
}
