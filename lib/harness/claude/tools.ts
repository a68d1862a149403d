import { resolve } from "@std/path/posix";
import { type Env, folderFrom } from "../../base/env.ts";
import { withHome } from "../../base/folders.ts";
import type { ToolAction, ToolCall, ToolResult } from "../event.ts";
import type { Rewrite } from "../parts/adapter.ts";
import { dig, listAt, present, readTool, requiredText, splitMcpName, textAt } from "../payload.ts";
import { createdRoutine, readRoutineAction } from "./routines.ts";

export function readCall(payload: unknown, cwd: string, env: Env): ToolCall {
  const tool = readTool(payload);
  return { ...tool, cwd, mcp: splitMcpName(tool.name), ...readAction(tool.name, tool.input, payload, cwd, env) };
}

/** Claude Code's file tools expand a leading `~` themselves. */
function pathAt(input: unknown, key: string, cwd: string, env: Env): string {
  return resolve(cwd, withHome(requiredText(input, key), folderFrom(env, "HOME")));
}

function readAction(name: string, input: unknown, payload: unknown, cwd: string, env: Env): ToolAction {
  const path = (key: string) => pathAt(input, key, cwd, env);
  const text = (key: string) => textAt(input, key);
  switch (name) {
    case "Bash":
      return { kind: "shell", command: requiredText(input, "command") };
    case "Write":
      return { kind: "edit", path: path("file_path"), text: text("content") ?? "" };
    case "Edit":
      return { kind: "edit", path: path("file_path"), text: text("new_string") ?? "", before: text("old_string") };
    case "Read":
      return { kind: "read", path: path("file_path") };
    case "PowerShell":
      return { kind: "shell", command: requiredText(input, "command"), dialect: "powershell" };
    case "Monitor": {
      const command = text("command");
      return command ? { kind: "shell", command } : { kind: "other" };
    }
    case "MultiEdit": {
      const joined = (key: string) => listAt(input, "edits").map((edit) => textAt(edit, key) ?? "").join("\n");
      return { kind: "edit", path: path("file_path"), text: joined("new_string"), before: joined("old_string") };
    }
    case "NotebookEdit": {
      const code = text("cell_type") === "markdown" ? "" : text("new_source") ?? "";
      return { kind: "edit", path: path("notebook_path"), text: code, before: "" };
    }
    case "Agent":
    case "Task":
      return {
        kind: "spawn",
        message: text("prompt"),
        agentType: text("subagent_type"),
        model: text("model"),
        takesModel: true,
      };
    case "AskUserQuestion": {
      const questions = listAt(input, "questions").map((question) => {
        const text = textAt(question, "question") ?? "";
        return { text, header: textAt(question, "header"), answer: textAt(payload, "tool_response", "answers", text) };
      });
      return { kind: "question", blocking: true, questions };
    }
    case "CronCreate":
    case "ScheduleWakeup":
      return { kind: "schedule", verb: "create", prompt: text("prompt") };
    case "CronDelete":
      return { kind: "schedule", verb: "delete", id: text("id") };
    case "CronList":
      return { kind: "schedule", verb: "view" };
    case "RemoteTrigger":
      return readRoutineAction(input);
    case "ProposeGoal":
      return { kind: "goal", verb: "create", objective: text("condition") };
    case "ExitPlanMode":
      return { kind: "plan-approval" };
    case "ExitWorktree":
      return { kind: text("action") === "remove" ? "worktree-removal" : "other" };
    default:
      return { kind: "other" };
  }
}

export function readResult(payload: unknown): ToolResult {
  const response = dig(payload, "tool_response");
  const error = textAt(payload, "error");
  return {
    failed: error !== undefined,
    exitCode: readExitCode(response, error),
    text: error ?? textAt(response, "stdout") ?? textAt(response, "file", "content") ?? "",
    image: [response, ...listAt(response)].some((part) => textAt(part, "type") === "image"),
    jobId: textAt(response, "id") ?? createdRoutine(payload),
    // A proposed goal that waits for the user's approval shows in the transcript, once they give it.
    goalActive: dig(response, "askUser") === false ? true : undefined,
  };
}

/** Claude Code also reports success for a command that went to the background, and for one such as `grep` that exits 1. */
function readExitCode(response: unknown, error: string | undefined): number | undefined {
  if (error !== undefined) return Number(/^Exit code (\d+)/.exec(error)?.[1]) || undefined;
  const doubts = ["interrupted", "backgroundTaskId", "exitMeaning", "returnCodeInterpretation"];
  const hasEnded = dig(response, "stdout") !== undefined && !doubts.some((key) => dig(response, key));
  return hasEnded ? 0 : undefined;
}

export function rewriteInput(call: ToolCall, { command, message, model }: Rewrite): object {
  return { ...call.input, ...present({ command, prompt: message, model }) };
}
