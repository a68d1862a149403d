/** The payloads that each harness sends for a neutral action, and what its answers mean. */

export const HARNESSES = ["claude", "codex", "gemini", "copilot"] as const;
export type HarnessName = typeof HARNESSES[number];

/** Whether a held call is put to the user, and not refused. */
export const canAsk = (harness: HarnessName) => harness === "claude" || harness === "copilot";

export interface Tool {
  tool_name: string;
  tool_input: Record<string, unknown>;
}

const GEMINI_EVENTS: Record<string, string> = {
  "user-prompt-submit": "BeforeAgent",
  "pre-tool-use": "BeforeTool",
  "post-tool-use": "AfterTool",
  "stop": "AfterAgent",
  "pre-compact": "PreCompress",
};

export function nativeEvent(harness: HarnessName, hook: string) {
  const pascal = hook.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());
  return harness === "gemini" ? GEMINI_EVENTS[hook] ?? pascal : pascal;
}

export function shellTool(harness: HarnessName, command: string): Tool {
  return { tool_name: harness === "gemini" ? "run_shell_command" : "Bash", tool_input: { command } };
}

export function writeTool(harness: HarnessName, path: string, content: string): Tool {
  if (harness === "copilot") return { tool_name: "Write", tool_input: { path, file_text: content } };
  if (harness !== "codex") {
    return { tool_name: harness === "claude" ? "Write" : "write_file", tool_input: { file_path: path, content } };
  }
  const added = content.replace(/\n$/, "").split("\n").map((line) => `+${line}`).join("\n");
  const command = `*** Begin Patch\n*** Add File: ${path}\n${added}\n*** End Patch\n`;
  return { tool_name: "apply_patch", tool_input: { command } };
}

export function spawnTool(harness: HarnessName, message: string, type: string): Tool {
  if (harness === "codex") return { tool_name: "spawn_agent", tool_input: { message, agent_type: type } };
  if (harness === "gemini") return { tool_name: "invoke_agent", tool_input: { agent_name: type, prompt: message } };
  const typeKey = harness === "copilot" ? "agent_type" : "subagent_type";
  return { tool_name: "Agent", tool_input: { description: "Help", prompt: message, [typeKey]: type } };
}

export function questionTool(harness: HarnessName, question: string, answer: string) {
  if (harness === "copilot") {
    const properties = { q: { type: "string", title: "Choice", enum: [answer] } };
    const tool_input = { message: question, requestedSchema: { properties } };
    return {
      tool_name: "AskUserQuestion",
      tool_input,
      tool_response: toolResponse(harness, `User responded: ${answer}`),
    };
  }
  const tool_input = { questions: [{ id: "q", question, header: "Choice", options: [{ label: answer }] }] };
  const [tool_name, tool_response] = ({
    claude: ["AskUserQuestion", { answers: { [question]: answer } }],
    codex: ["request_user_input", JSON.stringify({ answers: { q: { answers: [answer] } } })],
    gemini: ["ask_user", { llmContent: JSON.stringify({ answers: { 0: answer } }) }],
  } as const)[harness];
  return { tool_name, tool_input, tool_response };
}

export function toolResponse(harness: HarnessName, output: string) {
  return {
    claude: { stdout: output, stderr: "" },
    codex: output,
    gemini: { llmContent: output },
    copilot: { result_type: "success", text_result_for_llm: output },
  }[harness];
}

/** Copilot CLI has its own name for a tool's response, and gives a subagent's own events the subagent's id. */
export function asCopilotSends({ tool_response, ...payload }: Record<string, unknown>) {
  const isAboutChild = String(payload.hook_event_name).startsWith("Subagent");
  const ids = payload.agent_id && {
    parent_agent_id: payload.session_id,
    session_id: isAboutChild ? payload.session_id : payload.agent_id,
  };
  return { tool_result: tool_response, ...payload, ...ids as object };
}

/** A hook's output in neutral terms. Each text is "" when absent. */
export function readAnswer(stdout: string) {
  const lines = stdout.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
  // Copilot CLI shows the user a line of progress, as Markdown, and takes the rest for the answer.
  const progress = lines[0]?.type === "progress"
    ? lines.shift().message.replace(/(`[^`\n]+`)|\\(\W|_)/g, "$1$2")
    : undefined;
  const [json, ...more] = lines;
  if (more.length) throw new Error(`More than one answer: ${stdout}`);
  const specific = json?.hookSpecificOutput ?? {};
  const isStop = specific.hookEventName === "Stop";
  const reason = isStop ? specific.additionalContext : json?.reason;
  return {
    json,
    /** Why the call was refused, or the agent sent back. */
    refusal: (specific.permissionDecision === "deny" ? specific.permissionDecisionReason : reason ?? "") as string,
    /** Why the user is asked. */
    ask: (specific.permissionDecision === "ask" ? specific.permissionDecisionReason : "") as string,
    context: (isStop ? "" : specific.additionalContext ?? json?.additionalContext ?? "") as string,
    notice: (progress ?? json?.systemMessage ?? "") as string,
    input: specific.updatedInput ?? specific.tool_input,
  };
}
